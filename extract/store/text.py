"""Bytes to text, for every file and name whose encoding nothing states."""

# Unicode, Windows Hebrew, DOS Hebrew and Windows Arabic.
ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1255", "cp862", "cp1256"),
)


def decode_text(data: bytes) -> str:
    # charset-normalizer takes UTF-8 figures with direction marks for DOS Hebrew.
    import chardet

    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=ENCODINGS, no_match_encoding="utf-8"
    )
    return data.decode(found["encoding"] or "utf-8", "replace")
