"""A grid from a frame of ruling lines. A missing rule is a merged cell, if the text agrees."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from itertools import groupby, pairwise

from extract.readers.pdf.lines import MAX_WORD_GAP, Grid, Piece, Row, group_lines
from extract.readers.pdf.page import Word
from extract.readers.pdf.rules import Frame, RuleIndex
from extract.readers.pdf.text import DASHES, has_thousands_mark, is_figure, is_value
from extract.readers.pdf.wrapping import join_wrapped

MIN_CROSSING = 0.2  # How far a word must pass a rule, in ems, to have crossed it.
MIN_HEIGHT_OF_TWO_LINES = 1.6  # In ems.
MIN_CROWDED_SHARE = 0.3


def ruled_grid(frame: Frame, words: list[Word]) -> Grid | None:
    """Return the frame's grid, or None where its rules leave several columns in one."""
    verticals, horizontals = RuleIndex(frame.verticals), RuleIndex(frame.horizontals)
    bands: dict[int, list[Word]] = defaultdict(list)
    for word in words:
        bands[bisect_right(frame.ys, (word.top + word.bottom) / 2) - 1].append(word)
    rows: list[Row] = []
    for band in sorted(bands):
        top, bottom = frame.ys[band], frame.ys[band + 1]
        walls = sorted({frame.xs[0], *verticals.passing((top + bottom) / 2), frame.xs[-1]})
        row = Row(_pieces(bands[band], walls, frame.xs), top, bottom)
        if _holds_several_rows(row):
            lines = [Row.of(_pieces(line, walls, frame.xs)) for line in group_lines(bands[band])]
            rows += join_wrapped(lines, horizontals)
        else:
            rows.append(row)
    if _is_crowded(rows):
        return None
    columns = list(pairwise(frame.xs))
    _span_rows(rows, columns, horizontals)
    return _without_empty_columns(columns, [row for row in rows if row.pieces])


def _pieces(words: list[Word], walls: list[float], xs: list[float]) -> list[Piece]:
    """Divide a row's words by the vertical rules that pass through it."""
    rooms: dict[int, list[Word]] = defaultdict(list)
    last_room = len(walls) - 1
    for _, group in groupby(words, key=lambda word: id(word) if word.run is None else word.run):
        run = list(group)
        room = bisect_right(walls, run[0].x, 1, last_room) - 1
        if len(run) == 1 or run[-1].x < walls[room + 1]:
            rooms[room] += run
            continue
        found = [bisect_right(walls, word.x, 1, last_room) - 1 for word in run]
        if _overflows(run, walls):
            home = _home_room(run, found, walls)
            found = [home] * len(run)
        for word, room in zip(run, found, strict=True):
            rooms[room].append(word)
    pieces = []
    for room, inside in sorted(rooms.items()):
        first, last = bisect_left(xs, walls[room]), bisect_left(xs, walls[room + 1]) - 1
        if first == last:
            pieces.append(Piece.of(inside, first, last))
        else:
            pieces += _merged_pieces(inside, first, last, xs)
    return pieces


def _overflows(run: list[Word], walls: list[float]) -> bool:
    """Say whether a string runs through a rule, rather than having a gap at it."""
    if any(is_value(word.text) and has_thousands_mark(word.text) for word in run):
        return False
    return any(
        word.left + MIN_CROSSING * word.size < wall < word.right - MIN_CROSSING * word.size
        for word in run
        for wall in walls
    )


def _home_room(run: list[Word], rooms: list[int], walls: list[float]) -> int:
    """Overflowing text starts against a wall of its own cell."""
    from_left = abs(run[0].left - walls[rooms[0]])
    from_right = abs(walls[rooms[-1] + 1] - run[-1].right)
    return rooms[0] if from_left < from_right else rooms[-1]


def _merged_pieces(words: list[Word], first: int, last: int, xs: list[float]) -> list[Piece]:
    """Read columns with no rule between them: one merged cell, or each phrase where it stands."""
    phrases: list[list[Word]] = []
    reach = 0.0
    for word in sorted(words, key=lambda word: word.left):
        before = phrases[-1][-1] if phrases else None
        if (
            before is None
            or word.left - reach > MAX_WORD_GAP * word.size
            or _figure_ends_at_column(before, word, xs)
        ):
            phrases.append([])
        phrases[-1].append(word)
        reach = max(reach, word.right)
    whole = Piece.of(words, first, last)
    if len(phrases) == 1 and not is_value(whole.text):
        return [whole]
    pieces: list[Piece] = []
    for phrase in phrases:
        piece = Piece.of(phrase)
        middle = (piece.left + piece.right) / 2
        piece.first = piece.last = bisect_right(xs, middle, first + 1, last + 1) - 1
        if pieces and pieces[-1].first == piece.first:
            pieces[-1] = pieces[-1].joined(piece)
        else:
            pieces.append(piece)
    return pieces


def _figure_ends_at_column(before: Word, after: Word, xs: list[float]) -> bool:
    return (
        (before.run is None or before.run != after.run or has_thousands_mark(before.text))
        and any(is_value(word.text) and word.text not in DASHES for word in (before, after))
        and bisect_left(xs, before.right - 1) != bisect_left(xs, after.left + 1)
    )


def _holds_several_rows(row: Row) -> bool:
    """Say whether figures stand one above another in a cell, outside a column of notes."""
    if row.bottom - row.top < MIN_HEIGHT_OF_TWO_LINES * min(p.words[0].size for p in row.pieces):
        return False
    stacked = single = 0
    for piece in row.pieces:
        if is_value(piece.text):
            single += 1
        elif sum([is_value(word.text) and not word.struck for word in piece.words]) > 1:
            lines = [Piece.of(line).text for line in group_lines(piece.words)]
            values = [text for text in lines if is_value(text)]
            if len(values) > 1 and all(map(has_thousands_mark, values[:2])):
                return True
            # On a scan, specks in a tall header cell are read as dashes.
            is_dirt = piece.words[0].confidence is not None and set(values) <= DASHES
            stacked += len(values) > 1 and 2 * len(values) > len(lines) and not is_dirt
            stacked += sum(map(has_thousands_mark, lines)) > 2 and len(lines) > 4
    return stacked > 0 and stacked >= single


def _is_crowded(rows: list[Row]) -> bool:
    """Say whether some ruled column often holds a figure beside something else."""
    crowded: Counter[int] = Counter()
    for row in rows:
        for piece in row.pieces:
            if len(piece.words) > 1 and any(is_value(word.text) for word in piece.words):
                crowded[piece.first] += any(map(_has_separate_figure, group_lines(piece.words)))
    return max(crowded.values(), default=0) >= max(2, MIN_CROWDED_SHARE * len(rows))


def _has_separate_figure(line: list[Word]) -> bool:
    words = [word for word in line if any(map(str.isalnum, word.text))]
    return any(
        (is_value(one.text) or is_value(other.text))
        and (
            other.left - one.right > 1.2 * one.size
            or all(is_figure(w.text) and has_thousands_mark(w.text) for w in (one, other))
        )
        for one, other in pairwise(words)
    )


def _span_rows(rows: list[Row], columns: list[tuple[float, float]], rules: RuleIndex) -> None:
    """Join cells that no rule separates from the cell below, without moving any row's label."""
    middles = [(row.top + row.bottom) / 2 for row in rows]
    for column, (left, right) in enumerate(columns):
        walls = rules.passing((left + right) / 2)
        rooms = [bisect_left(walls, middle) for middle in middles]
        if len(set(rooms)) == len(rooms):
            continue
        for _, group in groupby(zip(rooms, rows, strict=True), key=lambda pair: pair[0]):
            _span_room([row for _, row in group], column)


def _span_room(rows: list[Row], column: int) -> None:
    found = [(row, p) for row in rows for p in row.pieces if p.first <= column <= p.last]
    if len(rows) < 2 or not found:
        return
    if any(is_value(p.text) or (p.first, p.last) != (column, found[0][1].last) for _, p in found):
        return
    whole = Piece.of([word for _, p in found for word in p.words], column, found[0][1].last)
    if any(row.has_values for row in rows):
        extent = Row.of([whole])
        off_centre = abs(extent.top + extent.bottom - rows[0].top - rows[-1].bottom) / 2
        placed = found[0][0] is rows[0] or off_centre < extent.size / 2
        if len(found) > 1 or not placed or not rows[0].has_values:
            return
    others = (p for row in rows for p in row.pieces if column < p.first <= whole.last)
    if any(others):
        return
    for row, piece in found:
        row.pieces.remove(piece)
    whole.row_span = len(rows)
    rows[0].pieces = sorted([*rows[0].pieces, whole], key=lambda piece: piece.first)


def _without_empty_columns(columns: list[tuple[float, float]], rows: list[Row]) -> Grid:
    pieces = [piece for row in rows for piece in row.pieces]
    used = {piece.first for piece in pieces if piece.first == piece.last}
    for piece in sorted((p for p in pieces if p.first < p.last), key=lambda p: p.last - p.first):
        covered = range(piece.first, piece.last + 1)
        if used.isdisjoint(covered):
            used.add(max(covered, key=lambda at: columns[at][1] - columns[at][0]))
    kept = sorted(used)
    for piece in pieces:
        piece.first, piece.last = bisect_left(kept, piece.first), bisect_right(kept, piece.last) - 1
    return Grid([columns[index] for index in kept], rows, ruled=True)
