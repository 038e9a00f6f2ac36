"""The tenant's own words, as against the form's."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from reading.intake.pages import ILLEGIBLE, MarkKind
from reading.orders import gives_orders
from reading.statements.carve_outs import carve_out
from reading.statements.citing import cites_by_number
from reading.statements.records import Change, ChangeKind
from reading.statements.tagged import Tagged
from reading.statements.tagging import ITEM_KEYS
from reading.statements.ticks import BOX, EMPTY_BOX, is_empty

Span = tuple[int, int]

# A claim that is missed is shown as agreement, while a stray sentence costs one more reading, so the bars are low.
OWN_FROM = 0.3
INVITED_FROM = 0.08

_FLAGS = re.IGNORECASE
_NOTHING_TO_ADD = re.compile(
    r"[\W\d]*(?:none|n/?a|nil|nothing(?: \w+){0,3}|all (?:is )?correct|ok(?:ay)?|agreed|confirmed|correct|yes|no"
    r"|(?:\w+ ){0,3}no (?:\w+ )?(?:exceptions?|changes?|comments?|corrections?"
    r"|remarks?)(?: \w+){0,2})?(?: known| noted)?\W*",
    _FLAGS,
)
_LEADS_IN = re.compile(r"[\t:?\]_]\W*$|\b(?:except|but)\b", _FLAGS)
_REFUSES = re.compile(
    r"(?:not|n['’]t|unable to|declines? to|refuses? to|\bno) (?:\w+ ){0,2}(?:verif|confirm|certif|vouch|warrant)",
    _FLAGS,
)
_THE_ENTRY = re.compile(r"\b(?:the|this|that) (?:figure|amount|number|count|date)\b(?! of| hereof)", _FLAGS)
_INSTRUCTS = re.compile(
    r"(?:if|where|unless|when)\b[^.,]{0,50}\b(?:box(?:es)?|blanks?|ticked|checked|marked|left empty)\b[^.]*\.?$", _FLAGS
)
# In the singular, on a line of its own, it is a comment on the line above and not the form's space for exceptions.
_COMMENT_LABEL = re.compile(r"\W*(?:tenant['’]?s? )?(?:comment|remark|explanation)[:\t]\s*(?=\w)", _FLAGS)
_INVITES = re.compile(r"^[\W\d]*(?:\w+ ){0,2}(?:exceptions?|remarks|comments|disclosures)\b[^.]{0,70}$", _FLAGS)


@dataclass(frozen=True, eq=False)
class OwnWords:
    paragraph: Tagged
    start: int
    end: int
    is_marked: bool  # written in, or absent from the form: the tenant's whatever the model thinks
    is_invited: bool  # under the form's prompt for exceptions

    @property
    def text(self) -> str:
        return " ".join(self.paragraph.text[self.start : self.end].split())

    @property
    def is_under_a_line(self) -> bool:
        """A line of its own that comments on the line above."""
        is_written_between = self.is_marked and self.start == 0 and not self.is_invited
        return is_written_between or self.is_labelled_comment

    @property
    def is_labelled_comment(self) -> bool:
        return _COMMENT_LABEL.match(self.paragraph.text) is not None

    def chance(self, flag: str) -> float:
        return self.paragraph.flag_within(flag, self.start, self.end)

    def holds(self, paragraph: Tagged, offset: int) -> bool:
        return paragraph is self.paragraph and self.start <= offset < self.end


def find_own_words(paragraphs: Sequence[Tagged], redline: Sequence[Change]) -> list[OwnWords]:
    found = []
    is_invited = False
    for paragraph in paragraphs:
        prompts = _prompts(paragraph)
        marked = [span for span in _marked(paragraph, redline) if _is_wordy(paragraph, *span)]
        is_invited = is_invited or bool(prompts)
        modelled = _modelled(paragraph, INVITED_FROM if is_invited else OWN_FROM)
        # Where ink shows which words are the tenant's, the printed ones around them are the form's.
        spans = _joined(paragraph.text, _with_ink(paragraph, marked, modelled) if marked else list(modelled))
        for start, end in spans:
            is_marked = _touches((start, end), marked)
            words = OwnWords(paragraph, start, end, is_marked, is_invited)
            if not _NOTHING_TO_ADD.fullmatch(words.text) and not _is_unfilled_form(words):
                found.append(words)
        is_invited = bool(prompts) or (is_invited and bool(spans or re.match(r"\(?\w[.)] ", paragraph.text)))
    return found


def _with_ink(paragraph: Tagged, marked: Sequence[Span], modelled: Iterable[Span]) -> list[Span]:
    """On a scan the edges of the ink are unsure, so the sentences that it touches are taken too."""
    if not paragraph.passage.is_scanned:
        return [*marked, *(span for span in modelled if _is_claim_apart(paragraph, span, marked))]
    return [*marked, *(span for span in modelled if _touches(span, marked) or _is_claim_apart(paragraph, span, marked))]


def _touches(span: Span, others: Sequence[Span]) -> bool:
    return any(start < span[1] and span[0] < end for start, end in others)


def _is_claim_apart(paragraph: Tagged, span: Span, marked: Sequence[Span]) -> bool:
    return not _touches(span, marked) and span[1] <= marked[0][0] and paragraph.flag_within("own", *span) >= 0.9


def _prompts(paragraph: Tagged) -> bool:
    return any(paragraph.sentences_as("open")) or _INVITES.match(paragraph.text) is not None


def _is_unfilled_form(words: OwnWords) -> bool:
    """A heading, an instruction, or the form's own choices."""
    is_heading = re.fullmatch(r"(?i)(?:article|part|section|exhibit) \w+\W*(?: \w+){0,3}", words.text)
    is_unticked = re.match(rf"[\W\d]*?{EMPTY_BOX}[^\[]*$", words.paragraph.text) and "___" in words.text
    boxes = re.findall(BOX, words.text)
    is_choice = bool(boxes) and (words.chance("own") < 0.9 or (len(boxes) > 1 and all(map(is_empty, boxes))))
    return not words.is_marked and bool(is_heading or is_unticked or is_choice or _INSTRUCTS.match(words.text))


def _marked(paragraph: Tagged, redline: Sequence[Change]) -> Iterator[Span]:
    yield from paragraph.passage.runs(MarkKind.ADDED)
    if label := _COMMENT_LABEL.match(paragraph.text):
        yield label.end(), len(paragraph.text)
    for change in redline:
        if change.pin and change.kind is ChangeKind.ADDED and (span := paragraph.passage.span_of(change.pin)):
            yield span
    yield from (span for span in paragraph.wording.sentences if gives_orders(paragraph.text[slice(*span)]))


def _is_wordy(paragraph: Tagged, start: int, end: int) -> bool:
    """More than a figure, a name or initials."""
    letters = list(paragraph.text[:end].replace(ILLEGIBLE, " " * len(ILLEGIBLE)))
    taken = [(each.start, each.end) for each in paragraph.wording.figures]
    for left, right in [*taken, *((name.start, name.end) for name in paragraph.tags.names if name.probability >= 0.3)]:
        letters[left:right] = " " * len(letters[left:right])
    return len(re.findall(r"[^\W\d_]{2,}", "".join(letters[start:]))) >= 3


def _modelled(paragraph: Tagged, least: float) -> Iterator[Span]:
    """Sentences that the model takes for the tenant's, from where its words begin if the form's lead in."""
    if not paragraph.by_model:
        yield from _after_prompt(paragraph, least)
    for (start, end), flags in zip(paragraph.wording.sentences, paragraph.tags.flags, strict=True):
        chances = [chance for flag, chance in flags.items() if flag in ("own", "note") or flag.endswith(".say")]
        if refuses_an_entry(paragraph.text[start:end]):
            yield start, end
        elif max(chances, default=0) >= least and not _is_plain_answer(paragraph, (start, end), flags):
            carved = carve_out(paragraph.text, start, end)
            yield carved.clause if carved else (_own_start(paragraph, start, end), end)


def _own_start(paragraph: Tagged, start: int, end: int) -> int:
    begins = min((left for left, right in paragraph.tags.own_words if left < end and right > start), default=start)
    for figure, roles in reversed(list(zip(paragraph.wording.figures, paragraph.tags.roles, strict=True))):
        # A corrected value that opens the remark: "11/30/2031 - renewal exercised".
        is_adjacent = figure.end <= begins and not re.search(r"[\w\t]", paragraph.text[figure.end : begins])
        if is_adjacent and roles.get("other", 0) >= 0.5 and paragraph.text[start : figure.start].endswith((": ", "\t")):
            return figure.start
    lead = paragraph.text[start:begins]
    has_entry = any(
        start <= figure.start < begins and roles.get("other", 0) < 0.5
        for figure, roles in zip(paragraph.wording.figures, paragraph.tags.roles, strict=True)
    )
    is_led_in = (has_entry or _LEADS_IN.search(lead)) and lead[-1:] in " \t(-"
    return begins if is_led_in else start


def refuses_an_entry(sentence: str) -> bool:
    """Missing one would show a refusal as agreement, so the model's word is not waited for."""
    return _REFUSES.search(sentence) is not None and (cites_by_number(sentence) or bool(_THE_ENTRY.search(sentence)))


def _is_plain_answer(paragraph: Tagged, span: Span, flags: dict[str, float]) -> bool:
    """The form's next sentence, which the model lets the tenant's words run on into."""
    says = (chance for flag, chance in flags.items() if flag == "note" or flag.endswith(".say"))
    figures = (figure for role in ITEM_KEYS for figure, _ in paragraph.figures_as(role, 0.9))
    return span[0] > 0 and max(says, default=0) < 0.2 and any(span[0] <= each.start < span[1] for each in figures)


def _after_prompt(paragraph: Tagged, least: float) -> Iterator[Span]:
    start = paragraph.text.find(":") + 1 if _INVITES.match(paragraph.text.split(":")[0]) else 0
    if (start or (least == INVITED_FROM and not _prompts(paragraph))) and start < len(paragraph.text):
        yield start, len(paragraph.text)


def _joined(text: str, spans: Sequence[Span]) -> list[Span]:
    joined: list[Span] = []
    for start, end in sorted(spans):
        if joined and not re.search(r"\w", text[joined[-1][1] : start]):
            joined[-1] = (joined[-1][0], max(end, joined[-1][1]))
        else:
            joined.append((start, end))
    return joined
