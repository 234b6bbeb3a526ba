module

public import WeakInteractions.Challenge

/-! # Maurer and Pontil: functions with weak interactions -/
