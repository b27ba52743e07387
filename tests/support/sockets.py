"""Servers, clients and scripts for the UECda tests, all on 127.0.0.1."""

import contextlib
import socket
import struct
from concurrent.futures import ThreadPoolExecutor

from daifugo import bots
from daifugo.uecda import messages
from daifugo.uecda.client import Client
from daifugo.uecda.link import connect, listen
from daifugo.uecda.players import Player, admit

HOST = "127.0.0.1"
PATIENCE = 60  # Only so that a broken test ends.


def packed(ints):
    return struct.pack(f">{len(ints)}i", *ints)


def table_of(cells):
    """A table from `{(row, column): value}`."""
    return packed([cells.get(divmod(index, 15), 0) for index in range(120)])


@contextlib.contextmanager
def table_with(*clients, timeout=PATIENCE):
    """Five players, and the futures of `clients`: functions of a port, each in its own thread."""
    with listen(HOST, 0) as listener, ThreadPoolExecutor(5) as threads:
        listener.settimeout(PATIENCE)
        players = [Player("easy", bots.create("easy")) for _ in range(5)]
        futures = []
        try:
            for number, client in enumerate(clients):
                futures.append(threads.submit(client, listener.getsockname()[1]))
                players[number] = admit(listener, number, bots.create("easy"), timeout)
            yield players, futures
        finally:
            for player in players:
                player.close()


def our_client(bot, name="ours"):
    client = Client(bot, name)

    def play(port):
        with contextlib.closing(connect(HOST, port, PATIENCE)) as link:
            client.play(link)
        return client

    return play


def scripted_client(answers):
    """Sends its hello and all its answers joined, and returns every byte that it is sent."""

    def play(port):
        with socket.create_connection((HOST, port), PATIENCE) as connection:
            connection.sendall(messages.write_hello("script") + b"".join(answers))
            return b"".join(iter(lambda: connection.recv(1 << 16), b""))

    return play


@contextlib.contextmanager
def scripted_server(sent, piece=1 << 16, then_close=False):
    """A port that sends `sent` in pieces, and the future of every byte that comes back."""

    def serve(listener):
        with listener.accept()[0] as connection:
            connection.settimeout(PATIENCE)
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            for start in range(0, len(sent), piece):
                connection.sendall(sent[start : start + piece])
            if then_close:
                connection.shutdown(socket.SHUT_WR)
            return b"".join(iter(lambda: connection.recv(1 << 16), b""))

    with listen(HOST, 0) as listener, ThreadPoolExecutor(1) as thread:
        listener.settimeout(PATIENCE)
        yield listener.getsockname()[1], thread.submit(serve, listener)


@contextlib.contextmanager
def closed_port():
    """A port of ours that refuses connections."""
    with socket.socket() as holder:
        holder.bind((HOST, 0))
        yield holder.getsockname()[1]
