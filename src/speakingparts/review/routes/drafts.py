"""Two drafts side by side."""

from typing import Annotated

from fastapi import APIRouter, Body
from starlette.responses import Response

from speakingparts.bechdel.drafts import compare_drafts
from speakingparts.edits.carrying import carried_over
from speakingparts.model.edits import Edit
from speakingparts.review.rendering import page
from speakingparts.review.routes.given import Requested, TheLibrary
from speakingparts.review.routes.works import progress
from speakingparts.review.views.wording import counted

router = APIRouter(prefix="/compare")


@router.get("")
def compare(library: TheLibrary, old: str = "", new: str = "") -> Response:
    """Show what changed from one draft to the other, or ask which two they are."""
    drafts = [Requested(library, library.find(key)) for key in (old, new) if key]
    for draft in drafts:
        if not draft.opened.is_ready:
            return progress(draft)
    if len(drafts) < 2 or old == new:
        return page("drafts.html", library=library, old=old, new=new, comparison=None)
    before, after = (draft.reading() for draft in drafts)
    return page(
        "drafts.html",
        library=library,
        old=old,
        new=new,
        drafts=drafts,
        readings=(before, after),
        comparison=compare_drafts(before.work, before.verdict, after.work, after.verdict),
        left_behind=_left_behind(*drafts),
    )


@router.post("/carry")
def carry(
    library: TheLibrary, old: Annotated[str, Body()], new: Annotated[str, Body()]
) -> dict[str, str]:
    """Give the old draft's edits to a new one that they do not reach by themselves."""
    edits = _left_behind(
        Requested(library, library.find(old)), Requested(library, library.find(new))
    )
    library.edits.add(*edits)
    return {"message": f"Copied {counted(len(edits), 'correction')} to the new draft."}


def _left_behind(old: Requested, new: Requested) -> list[Edit]:
    return carried_over(old.library.edits.read(), old.reading().whole, new.reading().whole)
