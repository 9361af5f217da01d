"""What `warcodex verify` shows in a terminal."""

from collections import Counter
from itertools import groupby

from warcodex.api import FileReport, Verified
from warcodex.cli.terminal import counted

_DIFFERENCES_SHOWN = 10


def in_words(verified: Verified, is_verbose: bool) -> str:
    """The verdict comes last, where a terminal leaves it in sight."""
    listed = [it for it in verified.files if is_verbose or _coverage(it) in ("FAILED", "untried")]
    lines = [f"{it.cases:>8,}  {_coverage(it):<10}  {it.file}" for it in listed]
    table = ["\n".join([f"{'Cases':>8}  {'Coverage':<10}  File", *lines])] if lines else []
    return "\n\n".join([*table, _agreement(verified) if verified.ok else _failure(verified)])


def _coverage(report: FileReport) -> str:
    if report.differences:
        return "FAILED"
    if report.file.endswith(".pdf"):
        return "unchanged"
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
    tally = Counter(map(_coverage, verified.files))
    if pdfs := tally["unchanged"]:
        lines.append(f"{counted(pdfs, 'PDF')}: not read, but as printed from pages that agree.")
    if untried := tally["untried"]:
        lines.append(f"No case was found for {counted(untried, 'file')}, marked untried above.")
    what = "What it read" if verified.skipped else "Everything else" if untried else "Everything"
    return "\n".join([*lines, f"{_partial(verified)}{what} agrees with the rules."])


def _partial(verified: Verified) -> str:
    files = counted(len(verified.skipped), "file")
    return f"This run was partial: it left out {files} of the build. " * bool(verified.skipped)


def _failure(verified: Verified) -> str:
    differences = verified.differences
    shown = [str(difference) for difference in differences[:_DIFFERENCES_SHOWN]]
    failed = counted(sum(bool(file.differences) for file in verified.files), "file")
    more = " `--json` lists them all." if len(differences) > len(shown) else ""
    total = f"Failed: {counted(len(differences), 'difference')} in {failed}.{more}"
    return "\n\n".join(
        [*shown, f"{total}\n{_partial(verified)}If the sources have changed, build again."]
    )
