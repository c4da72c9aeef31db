"""An OpenAI-compatible server in its own process, which notes its first request and its last reply."""

import asyncio
import contextlib
import json
import subprocess
import sys
import time
import urllib.request

from tests.support.app import free_port, wait_for_port


@contextlib.contextmanager
def timed_server(delay):
    port = free_port()
    with subprocess.Popen([sys.executable, "-m", __name__, str(port), str(delay)]) as process:
        try:
            wait_for_port(port, process)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            process.kill()


def take_span(url):
    """The replies since the last look, and the seconds from the first request to the last reply."""
    return json.load(urllib.request.urlopen(f"{url}/span"))


def serve(port, delay):
    from aiohttp import web

    times = []

    async def complete(request):
        started, body = time.perf_counter(), await request.json()
        await asyncio.sleep(delay)
        label = "fail" if f"breaks-{body['model']}" in body["messages"][-1]["content"] else "pass"
        message = {"role": "assistant", "content": json.dumps({"reasoning": "It holds. " * 20, "label": label})}
        if "tools" in body:  # autoevals asks through a tool
            function = {
                "name": "select_choice",
                "arguments": json.dumps({"reasons": "It holds. " * 20, "choice": "pass"}),
            }
            message = {"role": "assistant", "tool_calls": [{"id": "1", "type": "function", "function": function}]}
        times.append((started, time.perf_counter()))
        return web.json_response(
            {"id": "1", "object": "chat.completion", "created": 1, "model": body["model"]}
            | {"choices": [{"index": 0, "message": message, "finish_reason": "stop"}]}
            | {"usage": {"prompt_tokens": 300, "completion_tokens": 50, "total_tokens": 350}}
        )

    async def span(_):
        answer = [len(times), max(end for _, end in times) - min(start for start, _ in times)]
        times.clear()
        return web.json_response(answer)

    app = web.Application()
    app.add_routes([web.post("/v1/chat/completions", complete), web.get("/v1/span", span)])
    web.run_app(app, host="127.0.0.1", port=port, print=None)


if __name__ == "__main__":
    serve(int(sys.argv[1]), float(sys.argv[2]))
