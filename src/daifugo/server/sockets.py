"""A room's socket: reads messages within the limits, and hands them to the room."""

import asyncio
import contextlib
import time

from starlette.websockets import WebSocket

from daifugo.rooms import commands
from daifugo.rooms.decide import view_to_act
from daifugo.rooms.room import Room
from daifugo.server import analyst
from daifugo.server.client import Client
from daifugo.server.guard import client_address
from daifugo.server.hall import Hall
from daifugo.server.limits import Bucket
from daifugo.text.errors import DaifugoError, ParseError

_PONG = '{"type":"pong"}'
_TO_FLUSH = 2.0  # Seconds for a closing socket's last words.


async def room_socket(socket: WebSocket) -> None:
    hall: Hall = socket.app.state.hall
    await socket.accept()
    # Once the client is closed we stop reading: a dead peer must not keep its place.
    client = Client(hall.config.outbox, on_close=lambda: reading.cancel())
    reading: asyncio.Task[None] = asyncio.create_task(_read(socket, hall, client))
    writing = asyncio.create_task(client.drain_into(socket))
    try:
        await asyncio.wait([reading])
        if client.close_code is None:
            reading.result()
        else:
            await asyncio.wait([writing], timeout=_TO_FLUSH)
    finally:
        reading.cancel()
        writing.cancel()


async def _read(socket: WebSocket, hall: Hall, client: Client) -> None:
    admitted = False
    try:
        with hall.socket_from(client_address(socket)):
            admitted = True
            await _serve(socket, hall, client)
    except DaifugoError as error:
        if not admitted:  # Refuse it in its own language.
            with contextlib.suppress(DaifugoError):
                await _hello(socket, client, _TO_FLUSH)
        client.close(error)


async def _hello(socket: WebSocket, client: Client, within: float) -> commands.Hello | None:
    try:
        async with asyncio.timeout(within):
            frame = await _next_frame(socket)
    except TimeoutError:
        raise DaifugoError("hello_first") from None
    if frame is None:
        return None
    hello = commands.read_message(frame)
    if not isinstance(hello, commands.Hello):
        raise DaifugoError("hello_first")
    client.language = hello.lang
    return hello


async def _serve(socket: WebSocket, hall: Hall, client: Client) -> None:
    config = hall.config
    if (hello := await _hello(socket, client, config.hello_within)) is None:
        return
    code, _ = await hall.find(socket.path_params["code"], client_address(socket), hello.secret)
    room = await hall.wake(code)
    # Those who have a place are let in however many are watching.
    if room.sockets >= config.sockets_a_room and not room.knows(hello.secret):
        raise DaifugoError("room_full", limit=config.sockets_a_room)
    room.sockets += 1
    messages, chat = Bucket(config.messages), Bucket(config.chat)
    hinting: asyncio.Task[None] | None = None
    try:
        room.receive(client, hello)
        while (frame := await _next_frame(socket)) is not None:
            if not messages.take():
                raise DaifugoError("too_fast")
            try:
                message = commands.read_message(frame)
            except ParseError as error:
                client.refuse(None, error)
                continue
            if isinstance(message, commands.Ping):
                client.send(_PONG)
            elif isinstance(message, commands.Hint):
                if hinting:  # One at a time: an older one is about an older turn.
                    hinting.cancel()
                hinting = asyncio.create_task(_hint(hall, room.journal.room, client, message.id))
            elif isinstance(message, commands.Say) and not chat.take():
                client.refuse(message.id, DaifugoError("too_fast"))
            else:
                room.receive(client, message)
    finally:
        room.sockets -= 1
        room.idle_since = time.monotonic()
        room.part(client)


async def _hint(hall: Hall, room: Room, client: Client, request: str) -> None:
    """From the asker's own view, and outside the room's mailbox: nobody else waits for it."""
    try:
        view = view_to_act(room, room.member_with(client.key))
        view._my_decision()
        if not room.hints:
            raise DaifugoError("hints_off")
        client.acknowledge(request, **await hall.analyst.ask(analyst.hint, view))
    except DaifugoError as error:
        client.refuse(request, error)
    except asyncio.CancelledError:
        client.refuse(request, DaifugoError("stale_turn"))
        raise


async def _next_frame(socket: WebSocket) -> str | bytes | None:
    """None once the socket has closed."""
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        return None
    return message.get("text") or message.get("bytes") or ""
