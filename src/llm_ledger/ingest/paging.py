"""Which of a folder's saved replies lack the page that goes on from them."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

from llm_ledger.ingest.formats.replies import Page
from llm_ledger.ingest.reader import Notice

_NUMBER_IN_NAME = re.compile(r"(?i)(?<![a-z])page[-_ ]?([0-9]{1,4})(?![0-9a-z])")

Gap = tuple[str, str]


@dataclass(frozen=True)
class _Numbered:
    """A page with its number, and what the pages of one pull have in common."""

    source_file: str
    page: Page
    number: int
    pull: tuple[object, ...]


def missing_pages(files: dict[str, list[Page]]) -> Iterator[tuple[str, Notice]]:
    """A `partial_log` for each gap, with the file that shows it. `files` are one log folder's."""
    numbered = []
    by_cursor: dict[str, list[tuple[str, Page]]] = defaultdict(list)
    for name, pages in files.items():
        for page in pages:
            if page.number is None:
                by_cursor[_subfolder(name)].append((name, page))
            else:
                pull = page.total, page.page_count, page.page_size
                numbered.append(_Numbered(name, page, page.number, pull))
    gaps = list(_gaps_in_numbers(numbered))
    for replies in by_cursor.values():
        # Without one, these may be replies of a kind that has no pages.
        if any(page.has_more for _, page in replies):
            named = _numbered_by_name(replies)
            gaps += _gaps_in_numbers(named) if named else _unfinished(replies)
    for name, detail in dict.fromkeys(gaps):
        yield (
            name,
            Notice("partial_log", f"{detail}, so rows are missing: save every page beside it"),
        )


def _subfolder(name: str) -> str:
    return name.rpartition("/")[0]


def _numbered_by_name(replies: list[tuple[str, Page]]) -> list[_Numbered]:
    """A reply does not say which cursor it answers, but its file may be called `page-2.json`."""
    numbered = [
        _Numbered(name, page, int(found[1]), (name.replace(found[0], ""),))
        for name, page in replies
        if (found := _NUMBER_IN_NAME.search(name.rpartition("/")[2]))
    ]
    return numbered if len({each.source_file for each in numbered}) == len(replies) else []


def _gaps_in_numbers(pages: list[_Numbered]) -> Iterator[Gap]:
    """Each page needs a next one of its own, so one pull cannot make up for another."""
    by_number: dict[int, list[_Numbered]] = defaultdict(list)
    for each in {(each.number, each.page): each for each in pages}.values():
        by_number[each.number].append(each)
    broken_off: list[_Numbered] = []
    for number in sorted({*by_number, *(number + 1 for number in by_number)}):
        waiting = [each for each in by_number[number - 1] if each.page.has_more]
        unclaimed = list(by_number[number])
        for follows in (_is_beside_in_one_pull, _is_in_one_pull, _may_be_in_one_pull):
            waiting = [each for each in waiting if not _claim(each, unclaimed, follows)]
        for each in waiting:
            count = each.page.page_count or 0
            of = f" of {count}" if count > each.number else ""
            yield each.source_file, f"it has page {each.number}{of}, and no file has page {number}"
        broken_off += waiting
        for each in unclaimed:
            # A pull may go one page past the end, and a page may be fetched twice.
            earlier = (*broken_off, *by_number[number - 1])
            is_told = any(_is_in_one_pull(other, each) for other in earlier)
            if number > 1 and each.page.times and not is_told:
                yield each.source_file, f"it has page {number}, and no file has page {number - 1}"


def _claim(
    page: _Numbered, later: list[_Numbered], follows: Callable[[_Numbered, _Numbered], bool]
) -> bool:
    """Takes the page's successor out of `later`, if it is there."""
    for position, other in enumerate(later):
        if follows(page, other):
            del later[position]
            return True
    return False


def _is_beside_in_one_pull(one: _Numbered, other: _Numbered) -> bool:
    return _is_in_one_pull(one, other) and (
        _subfolder(one.source_file) == _subfolder(other.source_file)
    )


def _is_in_one_pull(one: _Numbered, other: _Numbered) -> bool:
    return one.pull == other.pull and _is_one_listing(one.page, other.page)


def _may_be_in_one_pull(one: _Numbered, other: _Numbered) -> bool:
    """The total moves as calls come in during a pull, and a file's name may hold the time."""
    totals = one.page.total or 0, other.page.total or 0
    return (
        one.page.page_size == other.page.page_size
        and _is_one_listing(one.page, other.page)
        and max(totals) - min(totals) <= max(one.page.page_size or 0, max(totals) // 10)
    )


def _is_one_listing(one: Page, other: Page) -> bool:
    return one.timed_by == other.timed_by or None in (one.timed_by, other.timed_by)


def _unfinished(replies: list[tuple[str, Page]]) -> Iterator[Gap]:
    """A listing is whole if a last page reaches as far in time as each page that has more."""
    last_pages = [page for _, page in replies if not page.has_more]
    open_ends = [
        (name, page)
        for name, page in replies
        if page.has_more and not any(_reaches(last, page) for last in last_pages)
    ]
    for _, listing in groupby(sorted(open_ends, key=_listing), _listing):
        yield _furthest(listing), "it says that there are more pages, and no file goes on from it"


def _listing(reply: tuple[str, Page]) -> str:
    return reply[1].timed_by or ""


def _direction(page: Page) -> int:
    """1 if it lists the oldest record first, -1 if the newest, and 0 if it does not show."""
    first, last = page.times or ("", "")
    return (first < last) - (first > last)


def _reaches(last_page: Page, page: Page) -> bool:
    if not (last_page.times and page.times):
        return True
    end, goal = last_page.times[-1], page.times[-1]
    # Langfuse's cursor always goes back in time, and CloudWatch's token forward.
    usual = {"start_time": -1, "timestamp": 1}.get(page.timed_by or "", 0)
    direction = _direction(page) or _direction(last_page) or usual
    return _is_one_listing(last_page, page) and direction * ((end > goal) - (end < goal)) >= 0


def _furthest(replies: Iterable[tuple[str, Page]]) -> str:
    in_order = sorted(replies, key=lambda reply: reply[1].times[-1:])
    return in_order[0 if any(_direction(page) < 0 for _, page in in_order) else -1][0]
