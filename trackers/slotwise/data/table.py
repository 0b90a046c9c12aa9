"""Reads delimited text and .xlsx workbooks whose header may follow title rows."""

import csv
import io
import re
import zipfile
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from slotwise.common.errors import Diagnostic, SlotwiseError, format_truncated_list, suggest_name
from slotwise.common.files import read_text
from slotwise.dialogue.ontology import normalize_text

SEPARATORS = ",;\t|"
MAX_TITLE_ROWS = 20
WORKBOOK_SUFFIXES = (".xlsx", ".xlsm")
UNSUPPORTED_SUFFIXES = (".xls", ".xlsb", ".ods", ".numbers")
FORMULA = re.compile(r"'*[=+@-]")  # what a spreadsheet would evaluate, and the escaped form of that
NEGATIVE_NUMBER = re.compile(r"-[\d.]+")
MAX_CELL_CHARACTERS = 2**31 - 1  # a product's description may embed images


class MissingHeaderError(SlotwiseError):
    """No row has any of the expected column names, or several sheets have them."""


class Row(NamedTuple):
    line: int
    cells: dict[str, str]  # by the caller's column names; "" for an optional column that is absent
    extra_cell_count: int = 0  # cells that were joined into the last column; negative if the row is short


class _RawRow(NamedTuple):
    line: int  # the first, if a quoted cell spans several
    cells: list[str]  # not stripped


def read_table(
    path: Path,
    required: Sequence[str],
    optional: Sequence[str] = (),
    free_text: Collection[str] = (),
    diagnostics: list[Diagnostic] | None = None,
) -> Iterator[Row]:
    """Yields the non-empty rows below the header, which is the row with most of the `required` column names.

    The last column may contain unquoted separators if it is not read, or is in `free_text`. An invalid row is appended
    to `diagnostics` and skipped; without `diagnostics`, it raises SlotwiseError.
    """
    header, *rows = _read_raw_rows(path, required)
    indices = _find_column_indices(path, header, required, optional)
    yield from _convert_rows(path, header, rows, indices, (*required, *optional), free_text, diagnostics)


def read_all_columns(path: Path, likely_names: Sequence[str]) -> tuple[list[str], Iterator[Row]]:
    """Returns the normalized column names, and the rows by those. A repeated column's cells are joined by newlines."""
    header, *rows = _read_raw_rows(path, likely_names)
    names = {str(index): name for index, name in enumerate(map(normalize_column_name, header.cells)) if name}

    def iterate_rows() -> Iterator[Row]:
        for row in _convert_rows(path, header, rows, {key: int(key) for key in names}, list(names), (), None):
            cells: dict[str, str] = {}
            for key, cell in row.cells.items():
                name = names[key]
                cells[name] = f"{cells[name]}\n{cell}".strip() if name in cells else cell
            yield row._replace(cells=cells)

    return list(dict.fromkeys(names.values())), iterate_rows()


def write_table(path: Path, header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """A cell that a spreadsheet would evaluate as a formula gets a leading apostrophe, which reading removes."""
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        for row in chain([header], rows):
            writer.writerow([f"'{c}" if FORMULA.match(c) and not NEGATIVE_NUMBER.fullmatch(c) else c for c in row])


def _unescape_cell(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and FORMULA.match(cell) else cell


def _convert_rows(
    path: Path,
    header: _RawRow,
    rows: Sequence[_RawRow],
    indices: Mapping[str, int],
    names: Sequence[str],
    free_text: Collection[str],
    diagnostics: list[Diagnostic] | None,
) -> Iterator[Row]:
    columns = _trim_trailing_cells([normalize_column_name(cell) for cell in header.cells])
    last_index = len(columns) - 1
    # Concatenated exports repeat their header.
    rows = [row for row in rows if _trim_trailing_cells(row.cells) and not _is_header(row.cells, columns)]
    extra_counts = _count_extra_cells(rows, len(header.cells), len(columns))
    may_overflow = all(name in free_text for name, index in indices.items() if index == last_index)
    column_values = {}
    if any(extra_counts):
        # An expected value at or after the last column that is read proves that no earlier cell has shifted.
        valid_rows = [row.cells for row, count in zip(rows, extra_counts, strict=True) if not count]
        for index in range(min(max(indices.values()), last_index - 1), last_index):
            column_values[index] = {
                normalize_column_name(cells[index]) for cells in valid_rows if index < len(cells)
            } - {""}
    for (line, cells), extra_count in zip(rows, extra_counts, strict=True):
        if extra_count:
            if not (may_overflow and _is_overflow_in_last_column(cells, last_index, extra_count, column_values)):
                fix = "put quotes around cells that hold a separator, or name the column"
                diagnostic = Diagnostic(path, line, f"more cells than columns; {fix}")
                if diagnostics is None:
                    raise SlotwiseError(str(diagnostic))
                diagnostics.append(diagnostic)
                continue
            cells = [*cells[:last_index], ", ".join(cell.strip() for cell in _trim_trailing_cells(cells[last_index:]))]
        values = dict.fromkeys(names, "")
        values |= {name: _unescape_cell(cells[index].strip()) for name, index in indices.items() if index < len(cells)}
        yield Row(line, values, extra_count or min(len(cells) - len(columns), 0))


def read_header(path: Path, likely_names: Sequence[str]) -> list[str]:
    """Returns the column names of the row that has most of `likely_names`."""
    return [cell.strip() for cell in _read_raw_rows(path, likely_names)[0].cells if cell.strip()]


def _count_extra_cells(rows: Sequence[_RawRow], header_length: int, column_count: int) -> list[int]:
    """Counts each row's cells beyond the header. Empty trailing cells count only if most rows lack them."""
    most_common_lengths = [length for length, _ in Counter(len(row.cells) for row in rows).most_common(1)]
    usual_length = max([header_length, *most_common_lengths])
    return [max(len(_trim_trailing_cells(row.cells)) - column_count, len(row.cells) - usual_length, 0) for row in rows]


def _is_overflow_in_last_column(
    cells: list[str], last_index: int, extra_count: int, column_values: Mapping[int, set[str]]
) -> bool:
    """Whether the row proves that its extra separators all belong to the last column."""
    indented = [index for index, cell in enumerate(cells) if index and cell.startswith(" ") and cell.strip()]
    if len(indented) == extra_count:  # a space follows a comma in free text, but not one between cells
        return indented[0] > last_index
    return any(
        normalize_column_name(cells[index]) in values
        and values.isdisjoint(map(normalize_column_name, cells[index + 1 : index + 1 + extra_count]))
        for index, values in column_values.items()
    )


def _find_column_indices(
    path: Path, header: _RawRow, required: Sequence[str], optional: Sequence[str]
) -> dict[str, int]:
    columns = [normalize_column_name(cell) for cell in header.cells]
    keys = {name: normalize_column_name(name) for name in (*required, *optional)}
    for name, key in keys.items():
        if columns.count(key) > 1:
            raise SlotwiseError(f"{path}:{header.line}: the column {name!r} appears twice; keep one")
        if name in required and key not in columns:
            unused = [cell.strip() for cell in header.cells if normalize_column_name(cell) not in ("", *keys.values())]
            fix = suggest_name(name, unused) if unused else "add one, empty where unknown"
            raise SlotwiseError(f"{path}:{header.line}: no column {name!r}; {fix}")
    return {name: columns.index(key) for name, key in keys.items() if key in columns}


def _read_raw_rows(path: Path, required: Sequence[str]) -> list[_RawRow]:
    """Returns the header and the rows below it."""
    if path.suffix.lower() in UNSUPPORTED_SUFFIXES:
        raise SlotwiseError(f"{path}: unsupported table format; save it as .xlsx or CSV")
    if path.suffix.lower() in WORKBOOK_SUFFIXES:
        return _read_workbook_rows(path, required)
    return _read_text_rows(path, required)


def _read_text_rows(path: Path, required: Sequence[str]) -> list[_RawRow]:
    lines = io.StringIO(read_text(path)).readlines()
    scores = {
        (index, separator): _score_header([cell.strip().strip('"') for cell in line.split(separator)], required)
        for index, line in enumerate(lines[:MAX_TITLE_ROWS])
        for separator in SEPARATORS
    }
    if not any(scores.values()):
        raise _create_missing_header_error(path, required)
    header_index, separator = max(scores, key=scores.__getitem__)
    # The csv module's `skipinitialspace` would also drop the spaces that `_is_overflow_in_last_column` reads.
    padded_quotes = rf'(?<![^{separator}\n]) *+("(?:[^"]++|"")*+") *+(?![^{separator}\n])'
    text = re.sub(padded_quotes, r"\1", "".join(lines[header_index:]))
    csv.field_size_limit(MAX_CELL_CHARACTERS)
    reader = csv.reader(io.StringIO(text), delimiter=separator, strict=True)
    rows, line_number = [], header_index + 1
    try:
        for cells in reader:
            rows.append(_RawRow(line_number, cells))
            line_number = header_index + reader.line_num + 1
    except csv.Error as error:
        if separator == "\t" and len({line.count("\t") for line in lines[header_index:] if line.strip()}) == 1:
            # Strict TSV has no quoting, so a cell may start with a quotation mark.
            return [_RawRow(n, line.rstrip("\n").split("\t")) for n, line in enumerate(lines, 1) if n > header_index]
        raise SlotwiseError(f"{path}:{line_number}: {error}; check the quotes") from error
    return rows


def _read_workbook_rows(path: Path, required: Sequence[str]) -> list[_RawRow]:
    import openpyxl  # slow to import, and rarely needed

    sheets: dict[str, list[_RawRow]] = {}
    try:
        with path.open("rb") as file:
            for sheet in openpyxl.load_workbook(file, read_only=True, data_only=True).worksheets:
                sheet.reset_dimensions()  # some writers declare the wrong size
                rows = (_RawRow(line, list(map(_format_cell, row))) for line, row in enumerate(sheet.values, 1))
                first_rows = list(islice(rows, MAX_TITLE_ROWS))
                if any(scores := [_score_header(row.cells, required) for row in first_rows]):
                    sheets[sheet.title] = [*first_rows[scores.index(max(scores)) :], *rows]
    except OSError as error:
        raise SlotwiseError(f"{path}: {error.strerror or error}; check the path") from error
    except (zipfile.BadZipFile, KeyError, ValueError, SyntaxError) as error:
        raise SlotwiseError(f"{path}: not a readable workbook; save it again as .xlsx or CSV") from error
    if not sheets:
        raise _create_missing_header_error(path, required)
    sheet_scores = {title: _score_header(rows[0].cells, required) for title, rows in sheets.items()}
    best, *tied = (title for title, score in sheet_scores.items() if score == max(sheet_scores.values()))
    if tied:
        raise MissingHeaderError(
            f"{path}: the sheets {best!r} and {tied[0]!r} both have the columns; keep or export one"
        )
    width = len(_trim_trailing_cells(sheets[best][0].cells))
    for row in sheets[best]:  # a sheet does not store a row's trailing empty cells
        cells = _trim_trailing_cells(row.cells)
        row.cells[:] = cells + [""] * (width - len(cells))
    return sheets[best]


def _format_cell(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else str(value)


def _create_missing_header_error(path: Path, required: Sequence[str]) -> SlotwiseError:
    names = format_truncated_list(list(map(repr, dict.fromkeys(required))))
    return MissingHeaderError(
        f"{path}:1: no header row names any of the columns {names}; add one, or correct the names"
    )


def _score_header(cells: list[str], required: Sequence[str]) -> int:
    return len(set(map(normalize_column_name, cells)) & set(map(normalize_column_name, required)))


def _is_header(cells: list[str], columns: list[str]) -> bool:
    return len(cells) > 1 and all(
        normalize_column_name(cell) == name for cell, name in zip(cells, columns, strict=False)
    )


def normalize_column_name(cell: str) -> str:
    return " ".join(normalize_text(_unescape_cell(cell)).replace("\ufeff", "").split())


def _trim_trailing_cells(cells: list[str]) -> list[str]:
    end = len(cells)
    while end and not cells[end - 1].strip():
        end -= 1
    return cells[:end]
