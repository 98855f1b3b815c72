"""Rich text, in which TextEdit saves a transcript and XG keeps its comments."""

from striprtf.striprtf import rtf_to_text

from bgtools.errors import ReadError


def plain_text(rich: str) -> str:
    try:
        text: str = rtf_to_text(rich, errors="replace")
    except (ValueError, LookupError, TypeError, OverflowError) as error:
        raise ReadError(f"its rich text is damaged: {error}") from None
    # Characters past the first 65,536 arrive as two halves.
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
