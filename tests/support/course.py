"""Our course, under short names. The project's exercises are whole programs, so they have tests of their own."""

from tictac.course.course import load_course

COURSE = load_course()
LESSONS = [lesson for lesson in COURSE.lessons if lesson.number is not None]
(BLANK_PAGE,) = (lesson for lesson in COURSE.lessons if lesson.number is None)
EXERCISES = {name: exercise for name, exercise in COURSE.exercises.items() if exercise.has_cases}
new_judge, reference_names = COURSE.new_judge, COURSE.reference_names
