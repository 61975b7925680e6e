"""Our course, under short names."""

from tictac.course.course import load_course

COURSE = load_course()
LESSONS, EXERCISES = COURSE.lessons, COURSE.exercises
new_judge, reference_names = COURSE.new_judge, COURSE.reference_names
