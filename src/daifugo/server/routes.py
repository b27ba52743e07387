"""The HTTP side. docs/protocol.md lists the routes."""

import asyncio
import io
from typing import TypeVar

import msgspec
from prometheus_client import generate_latest
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, PlainTextResponse, Response

from daifugo.rooms.commands import NewRoom, unreadable
from daifugo.server import assets
from daifugo.server.guard import client_address
from daifugo.server.hall import Hall
from daifugo.text.errors import DaifugoError
from daifugo.text.files import too_large
from daifugo.text.languages import LANGUAGES
from daifugo.text.typed import whole_number

Body = TypeVar("Body")

_MATCHES_LISTED = 50
_MISSES_LISTED = 2  # Each is a guess, and a browser may remember many rooms that are gone.
_LARGEST_NUMBER = 1 << 30
_STATUS = {
    **dict.fromkeys(["no_room", "no_record"], 404),
    "too_large": 413,
    **dict.fromkeys(["too_many_guesses", "too_many_rooms", "too_fast"], 429),
    **dict.fromkeys(["warming_up", "server_full", "store_down", "busy", "analysis_busy"], 503),
}


def hall_of(request: Request) -> Hall:
    hall: Hall = request.app.state.hall
    return hall


def language_of(request: Request) -> str:
    language = request.query_params.get("lang")
    return language if language in LANGUAGES else "en"


async def refusal(request: Request, error: Exception) -> Response:
    assert isinstance(error, DaifugoError)
    body = {"code": error.code, "message": error.message(language_of(request)), "line": error.line}
    return JSONResponse(body, _STATUS.get(error.code, 400))


async def read_bytes(request: Request, limit: int) -> bytes:
    content = bytearray()
    try:
        async for chunk in request.stream():
            content += chunk
            if len(content) > limit:
                raise too_large(limit)
    except ClientDisconnect:
        raise HTTPException(400) from None
    return bytes(content)


async def read_body(request: Request, kind: type[Body], limit: int = 0) -> Body:
    content = await read_bytes(request, limit or hall_of(request).config.frame_bytes)
    try:
        return msgspec.json.decode(content or b"{}", type=kind)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise unreadable(error) from None


async def page(request: Request) -> Response:
    return assets.files()["index.html"].response(request)


async def file(request: Request) -> Response:
    asset = assets.files().get(request.path_params["path"])
    if asset is None:
        raise HTTPException(404)
    return asset.response(request)


async def words(request: Request) -> Response:
    return assets.words(language_of(request)).response(request)


async def examples(request: Request) -> Response:
    hall_of(request).check_ready()
    return (await asyncio.to_thread(assets.examples)).response(request)


async def health(request: Request) -> Response:
    hall = hall_of(request)
    hall.check_ready()
    if hall.outage:
        raise DaifugoError("store_down")
    return PlainTextResponse("ok")


async def life(_: Request) -> Response:
    return PlainTextResponse("ok")


async def metrics(request: Request) -> Response:
    text = generate_latest(hall_of(request).metrics.registry)
    return Response(text, media_type="text/plain; version=0.0.4")


async def status(request: Request) -> Response:
    """Always 200, so that a waiting page logs no errors."""
    return JSONResponse({"ready": hall_of(request).ready, "url": hall_of(request).config.share_url})


async def new_room(request: Request) -> Response:
    wish = await read_body(request, NewRoom)
    code, secret = await hall_of(request).create(wish, client_address(request))
    return JSONResponse({"room": code, "secret": secret}, 201)


async def matches(request: Request) -> Response:
    """Of the listed rooms, the newest first; null for a room that is no more."""
    hall, rooms, misses = hall_of(request), {}, 0
    for typed in request.query_params.get("rooms", "").split(",")[:_MATCHES_LISTED]:
        try:
            code, expired = await hall.find(typed, client_address(request))
        except DaifugoError as error:
            if error.code != "no_room":
                raise
            rooms[typed] = msgspec.Raw(b"null")
            if (misses := misses + 1) == _MISSES_LISTED:
                break
            continue
        summaries = map(msgspec.Raw, await hall.store.summaries(code, _MATCHES_LISTED))
        room = {
            "expired": expired,
            "matches": [*summaries],
            "losses": await hall.store.losses(code),
        }
        rooms[typed] = msgspec.Raw(msgspec.json.encode(room))
    return Response(msgspec.json.encode(rooms), media_type="application/json")


async def stored_record(request: Request) -> tuple[tuple[str, int, int], str]:
    """A finished deal's room, match and number, and its text."""
    hall, path = hall_of(request), request.path_params
    code, _ = await hall.find(path["code"], client_address(request))
    match, deal = (whole_number(path[part], 1, _LARGEST_NUMBER) for part in ("match", "deal"))
    text = await hall.store.record(code, match, deal) if match and deal else None
    if text is None:
        raise DaifugoError("no_record")
    return (code, match or 0, deal or 0), text


async def record(request: Request) -> Response:
    (code, match, deal), text = await stored_record(request)
    name = f"daifugo-{code}-{match}-{deal}.dfg"
    return PlainTextResponse(
        text, headers={"content-disposition": f'attachment; filename="{name}"'}
    )


async def qr_code(request: Request) -> Response:
    import segno  # Only a lobby needs it.

    hall = hall_of(request)
    code, _ = await hall.find(request.path_params["code"], client_address(request))
    site = hall.config.share_url or str(request.base_url).rstrip("/")
    picture = io.BytesIO()
    segno.make_qr(f"{site}/r/{code}").save(
        picture, kind="svg", omitsize=True, light="#fff", border=2
    )
    return Response(picture.getvalue(), media_type="image/svg+xml")
