"""A model on loopback that makes the calls of a script, in the wire format that it is asked in."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

DONE = "Done."


def anthropic(number, call):
    usage = {"input_tokens": 1, "output_tokens": 1}
    message = {"id": f"m{number}", "type": "message", "role": "assistant", "model": "scripted"}
    block, delta = {"type": "text", "text": ""}, {"type": "text_delta", "text": DONE}
    if call:
        block = {"type": "tool_use", "id": f"toolu_{number}", "name": call[0], "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(call[1])}
    ending = {"stop_reason": "tool_use" if call else "end_turn"}
    return [
        {"type": "message_start", "message": {**message, "content": [], "usage": usage}},
        {"type": "content_block_start", "index": 0, "content_block": block},
        {"type": "content_block_delta", "index": 0, "delta": delta},
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": ending, "usage": usage},
        {"type": "message_stop"},
    ]


def responses(number, call):
    text = [{"type": "output_text", "text": DONE, "annotations": []}]
    item = {"type": "message", "role": "assistant", "content": text}
    if call:
        item = {"type": "custom_tool_call", "call_id": f"c{number}"}
        item |= {"name": call[0], "input": call[1]}
    item |= {"id": f"i{number}", "status": "completed"}
    usage = {"input_tokens": 1, "output_tokens": 1, "total_tokens": 2}
    response = {"id": f"r{number}", "object": "response", "model": "scripted", "created_at": 1}
    whole = {**response, "status": "completed", "output": [item], "usage": usage}
    return [
        {"type": "response.created", "response": {**response, "output": []}},
        {"type": "response.output_item.done", "output_index": 0, "item": item},
        {"type": "response.completed", "response": whole},
    ]


def gemini(_number, call):
    part = {"functionCall": {"name": call[0], "args": call[1]}} if call else {"text": DONE}
    return [
        {"candidates": [{"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}]}
    ]


FORMATS = {"/messages": anthropic, "/responses": responses, ":streamGenerateContent": gemini}


@contextmanager
def scripted_model(calls):
    """Yields its address, and the list of what it was sent in each turn."""
    turns = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["Content-Length"])).decode()
            path = self.path.partition("?")[0]
            events_of = next((f for end, f in FORMATS.items() if path.endswith(end)), None)
            if events_of is None:
                return self.send_error(404)
            call = None
            # A request without the script's tools is an aside, as for the session's title.
            if f'"{calls[0][0]}"' in body:
                turns.append(body)
                call = next(iter(calls[len(turns) - 1 :]), None)
            self.send_response(200)
            self.send_header("Content-Type", "text/event-stream")
            self.end_headers()
            for event in events_of(len(turns), call):
                name = f"event: {event['type']}\n" if "type" in event else ""
                self.wfile.write(f"{name}data: {json.dumps(event)}\n\n".encode())
            return None

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}", turns
        finally:
            server.shutdown()
