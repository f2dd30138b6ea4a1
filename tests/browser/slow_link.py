"""A loopback proxy that makes a local server feel far away."""

import asyncio
import threading
from contextlib import contextmanager, suppress


@contextmanager
def slow_link(target_port, round_trip_s):
    """Yield a port that reaches the target with half the delay added in each direction."""
    loop = asyncio.new_event_loop()

    async def relay(reader, writer):
        queue = asyncio.Queue()

        async def deliver():
            while chunk := await queue.get():
                await asyncio.sleep(chunk[0] - loop.time())
                writer.write(chunk[1])
            writer.close()

        async def collect():
            with suppress(ConnectionError):
                while data := await reader.read(1 << 20):
                    queue.put_nowait((loop.time() + round_trip_s / 2, data))
            queue.put_nowait(None)

        await asyncio.gather(collect(), deliver())

    async def connect(client_reader, client_writer):
        with suppress(asyncio.CancelledError):
            reader, writer = await asyncio.open_connection("127.0.0.1", target_port)
            await asyncio.gather(relay(client_reader, writer), relay(reader, client_writer))

    async def stop():
        server.close()
        others = asyncio.all_tasks() - {asyncio.current_task()}
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)

    thread = threading.Thread(target=loop.run_forever, daemon=True)
    thread.start()
    listening = asyncio.start_server(connect, "127.0.0.1", 0)
    server = asyncio.run_coroutine_threadsafe(listening, loop).result()
    try:
        yield server.sockets[0].getsockname()[1]
    finally:
        asyncio.run_coroutine_threadsafe(stop(), loop).result()
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()
