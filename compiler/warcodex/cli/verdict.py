"""What `warcodex verify` shows in a terminal."""

from collections import Counter
from itertools import groupby

from warcodex.api import FileReport, Verified
from warcodex.cli.terminal import counted

_DIFFERENCES_SHOWN = 10


def in_words(verified: Verified) -> str:
    """The verdict comes last, where a terminal leaves it in sight."""
    lines = [f"{it.cases:>8,}  {_coverage(it):<10}  {it.file}" for it in verified.files]
    table = "\n".join([f"{'Cases':>8}  {'Coverage':<10}  File", *lines])
    return "\n\n".join([table, _agreement(verified) if verified.ok else _failure(verified)])


def _coverage(report: FileReport) -> str:
    if report.differences:
        return "FAILED"
    return "exhaustive" if report.exhaustive else "sampled" if report.cases else "untried"


def _agreement(verified: Verified) -> str:
    lines = []
    for host, group in groupby(verified.files, lambda it: it.file.partition("/")[0]):
        files = list(group)
        cases, tally = sum(it.cases for it in files), Counter(map(_coverage, files))
        lines.append(
            f"{host}: {counted(cases, 'case')} in {counted(len(files), 'file')}, "
            f"{tally['exhaustive']:,} exhaustive and {tally['sampled']:,} sampled."
        )
    if untried := sum(_coverage(it) == "untried" for it in verified.files):
        lines.append(f"No case was found for {counted(untried, 'file')}, marked untried above.")
    if verified.skipped:
        skipped = counted(len(verified.skipped), "file")
        verdict = f"This run was partial: it left out {skipped} of the build. What it read agrees"
    else:
        verdict = f"Everything {'else ' * bool(untried)}agrees"
    return "\n".join([*lines, f"{verdict} with the rules."])


def _failure(verified: Verified) -> str:
    differences = verified.differences
    shown = [str(difference) for difference in differences[:_DIFFERENCES_SHOWN]]
    failed = counted(sum(bool(file.differences) for file in verified.files), "file")
    more = " `--json` lists them all." if len(differences) > len(shown) else ""
    total = f"Failed: {counted(len(differences), 'difference')} in {failed}.{more}"
    return "\n\n".join([*shown, f"{total}\nIf the sources have changed, build again."])
