"""The checks of the exercises: a module for each lesson, and a function for each answer.

Learners' copies of the lessons call these by the answer's name. So a name, once released, stays
and keeps its meaning, and an exercise that asks for something else gets a new one.
"""
