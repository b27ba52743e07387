"""The routes for replay, review, practice and puzzles. None of them can reach a live deal."""

import asyncio
import contextlib
import dataclasses
import statistics
from collections.abc import AsyncIterator
from typing import Annotated, Literal, TypeVar

from msgspec import Meta, Struct
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from daifugo.analysis.moments import THRESHOLD, Moment, moments
from daifugo.engine.examples import playable_example
from daifugo.engine.record import Record
from daifugo.rooms import study
from daifugo.rooms.updates import Json, encoded
from daifugo.rules.parsing import entry_named
from daifugo.rules.ruleset import Rules
from daifugo.server import analyst
from daifugo.server.guard import client_address
from daifugo.server.hall import Hall
from daifugo.server.routes import hall_of, language_of, read_body, read_bytes, stored_record
from daifugo.text.errors import DaifugoError
from daifugo.text.files import decoded

Body = TypeVar("Body")

MAX_UPLOAD = 256 << 10
_MAX_DEAL = 32 << 10
_LINES = "application/x-ndjson"


class _Seen(Struct):
    record: str
    seat: int


class _Practice(_Seen):
    moves: Annotated[int, Meta(ge=0)] | None = None
    action: str | None = None
    level: Literal["easy", "normal", "hard"] = "normal"
    mode: Literal["play", "check", "judge", "puzzle"] = "play"


class _Wish(Struct):
    seed: int
    rules: str = "standard"
    grade: Literal["easy", "normal", "hard"] = "normal"


def _admit(request: Request) -> Hall:
    hall = hall_of(request)
    hall.check_ready()
    if not hall.studies[client_address(request)].take():
        raise DaifugoError("too_fast")
    return hall


async def _read(request: Request, kind: type[Body]) -> Body:
    _admit(request)
    return await read_body(request, kind, _MAX_DEAL)


def _json(content: Json) -> Response:
    return Response(encoded(content), media_type="application/json")


async def upload(request: Request) -> Response:
    """A record in any encoding, split into its deals."""
    _admit(request)
    record = await asyncio.to_thread(Record.parse, decoded(await read_bytes(request, MAX_UPLOAD)))
    alone = (
        dataclasses.replace(record, deals=(deal,), seed=None, extras=()) for deal in record.deals
    )
    return _json(
        {"deals": [{"number": each.deals[0].number, "record": str(each)} for each in alone]}
    )


async def replay(request: Request) -> Response:
    asked = await _read(request, _Seen)

    def frames() -> Json:
        record = Record.parse(asked.record)
        return study.setting(record) | {"frames": list(study.replay(record, asked.seat))}

    return _json(await asyncio.to_thread(frames))


async def example(request: Request) -> Response:
    _admit(request)
    match = playable_example(entry_named(request.path_params["key"]))
    assert match.decision is not None
    return _json(
        {"record": str(match.last_record([""] * match.players)), "seat": match.decision.seat}
    )


async def puzzle(request: Request) -> Response:
    wish = await _read(request, _Wish)
    return _json(
        await hall_of(request).analyst.ask(analyst.puzzle, Rules(wish.rules), wish.seed, wish.grade)
    )


async def practice(request: Request) -> Response:
    """The client keeps the record, so the server keeps nothing."""
    asked, experts = await _read(request, _Practice), hall_of(request).analyst
    record = await asyncio.to_thread(Record.parse, asked.record)
    match, answer = study.opened(record, asked.seat, asked.moves), study.setting(record)
    view, action = match.view(asked.seat), None
    if asked.action is not None:
        try:
            action = view.parse(asked.action)
        except DaifugoError as error:
            return _json(
                {"refused": {"code": error.code, "message": error.message(language_of(request))}}
            )
        if asked.mode == "check":
            return _json({})
        if asked.mode == "judge":
            moment = Moment(len(match._deal.actions), view, action)
            answer["verdict"] = await experts.ask(analyst.verdict, moment)
        if asked.mode == "puzzle" and (line := await experts.ask(analyst.refutation, view, action)):
            return _json({"refutation": line})
    frames = await asyncio.to_thread(list, study.play_on(match, asked.seat, action, asked.level))
    return _json(answer | {"frames": frames, "record": str(match.last_record(record.names))})


async def review(request: Request) -> Response:
    asked = await _read(request, _Seen)
    return await _stream(request, asked.record, asked.seat, None)


async def stored_review(request: Request) -> Response:
    hall, seat = _admit(request), request.path_params["seat"]
    deal, text = await stored_record(request)
    study.opened(Record.parse(text), seat)
    if (kept := await hall.store.review(*deal, seat)) is not None:
        return Response(kept, media_type=_LINES)
    return await _stream(request, text, seat, deal)


async def _stream(
    request: Request, text: str, seat: int, deal: tuple[str, int, int] | None
) -> Response:
    """A line with the number of decisions, then a line for each as soon as it is judged."""
    hall, record = hall_of(request), await asyncio.to_thread(Record.parse, text)
    study.opened(record, seat)
    choices = list(moments(record, record.deals[-1], seat))

    async def lines() -> AsyncIterator[str]:
        with hall.analyst.place_in_queue():
            told, losses = [encoded({"count": len(choices), "threshold": THRESHOLD}) + "\n"], []
            yield told[0]
            for moment in choices:
                verdict = await hall.analyst.run(analyst.verdict, moment)
                losses.append(verdict["loss"])
                told.append(encoded(verdict) + "\n")
                yield told[-1]
        if deal and losses:
            await hall.store.keep_review(*deal, seat, statistics.fmean(losses), "".join(told))

    stream = lines()
    first = await anext(stream)  # A full queue is refused before the response begins.

    async def whole() -> AsyncIterator[str]:
        yield first
        with contextlib.suppress(DaifugoError):  # The client sees that lines are missing.
            async for line in stream:
                yield line

    return StreamingResponse(whole(), media_type=_LINES, headers={"x-accel-buffering": "no"})


POSTS = {
    "/api/records": upload,
    "/api/replay": replay,
    "/api/practice": practice,
    "/api/puzzle": puzzle,
    "/api/review": review,
    "/api/rooms/{code}/{match}/{deal}/review/{seat:int}": stored_review,
}
