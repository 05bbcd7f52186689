"""The file of grades, with nbgrader's columns."""

import csv
from contextlib import suppress
from pathlib import Path

from nbgrader.api import Assignment, Gradebook, MissingEntry
from nbgrader.coursedir import CourseDirectory
from nbgrader.plugins import ExportPlugin

COLUMNS = [
    "assignment", "duedate", "timestamp", "student_id", "last_name", "first_name", "email",
    "raw_score", "late_submission_penalty", "score", "max_score",
]  # fmt: skip


class ExportGrades(ExportPlugin):
    """Unlike nbgrader's own, it quotes a comma, and counts a student whose folder is empty."""

    def export(self, gradebook: Gradebook) -> None:
        course = CourseDirectory(parent=self)
        folders = Path(course.root, course.submitted_directory).glob("[!.]*/")
        everyone = {each.id for each in gradebook.students} | {each.name for each in folders}
        rows = [
            row(gradebook, assignment, student)
            for assignment in gradebook.assignments
            for student in sorted(everyone)
            if is_among(assignment.name, self.assignment) and is_among(student, self.student)
        ]
        with open(self.to or "grades.csv", "w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, COLUMNS, lineterminator="\n")
            writer.writeheader()
            writer.writerows(rows)


def is_among(name: str, wanted: list[object]) -> bool:
    return not wanted or name in map(str, wanted)


def row(gradebook: Gradebook, assignment: Assignment, student_id: str) -> dict[str, object]:
    found = {"assignment": assignment.name, "duedate": assignment.duedate, "student_id": student_id}
    score = penalty = 0.0
    with suppress(MissingEntry):
        student = gradebook.find_student(student_id)
        found |= {name: getattr(student, name) for name in ("last_name", "first_name", "email")}
        work = gradebook.find_submission(assignment.name, student_id)
        found["timestamp"], score, penalty = (
            work.timestamp,
            work.score,
            work.late_submission_penalty,
        )
    return found | {
        "raw_score": score,
        "late_submission_penalty": penalty,
        "score": max(0.0, score - penalty),
        "max_score": assignment.max_score,
    }
