"""Every kernel against the answers of the Python model."""

from pathlib import Path

from library import Case


class KnownAnswers(Case):
    def test_every_line(self):
        lines = Path(__file__).with_name("known_answers.txt").read_text().splitlines()[1:]
        cases = [(asked, answer) for asked, answer in (line.split(" = ") for line in lines)]
        for curve in sorted({asked.split()[1] for asked, _ in cases}):
            with self.subTest(curve):
                self.expect([case for case in cases if case[0].split()[1] == curve])
