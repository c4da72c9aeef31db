"""What each provider's API reference demands of a request, and the shape of its reply."""

import json


def blocks_of(content):
    return [{"type": "text", "text": content}] if isinstance(content, str) else content


def text_of(content):
    return "".join(block.get("text", "") for block in blocks_of(content))


class OpenAI:
    @staticmethod
    def broken_rules(call):
        if any(m["role"] not in ("system", "developer", "user", "assistant") for m in call.messages):
            yield "Invalid role."
        said = (block for m in call.messages if m["role"] == "assistant" for block in blocks_of(m["content"]))
        if any("prompt_cache_breakpoint" in block for block in said):
            yield "An assistant's block can't be a breakpoint."
        wrapped = call.body.get("response_format", {}).get("json_schema", {})
        if wrapped.get("strict"):
            schema = wrapped["schema"]
            if schema.get("additionalProperties") is not False:
                yield "Strict: 'additionalProperties' must be false."
            if set(schema.get("required", [])) != set(schema["properties"]):
                yield "Strict: every property must be required."
            if any("default" in field for field in schema["properties"].values()):
                yield "Strict: 'default' is not permitted."

    @staticmethod
    def reply(call, answer):
        message = {"role": "assistant", "content": answer.text, "refusal": answer.refusal, **answer.beside}
        usage = {
            "prompt_tokens": answer.tokens[0],
            "completion_tokens": answer.tokens[1],
            "total_tokens": sum(answer.tokens),
            "prompt_tokens_details": {"cached_tokens": answer.cached[0], "cache_write_tokens": answer.cached[1]},
        }
        choice = {"index": 0, "message": message, "finish_reason": answer.finish_reason}
        head = {"id": "1", "object": "chat.completion", "created": 1, "model": answer.model or call.body["model"]}
        return {**head, "choices": [choice], "usage": usage}


class Anthropic:
    @staticmethod
    def output_schema(body):
        return (body.get("output_format") or body.get("output_config", {}).get("format") or {}).get("schema")

    @staticmethod
    def broken_rules(call):
        is_at_vertex = "authorization" in call.headers and "anthropic_version" in call.body
        if (
            not (is_at_vertex or {"x-api-key", "anthropic-version"} <= set(call.headers))
            or "max_tokens" not in call.body
        ):
            yield "A key, a version and a token limit are required."
        if not call.messages or any(m["role"] not in ("user", "assistant") for m in call.messages):
            yield "messages: at least one is required, from the user or the assistant."
        if any(not block["text"].strip() for m in call.messages for block in blocks_of(m["content"])):
            yield "messages: text content blocks must contain non-whitespace text"
        if schema := Anthropic.output_schema(call.body):
            if schema.get("additionalProperties") is not False:
                yield "'additionalProperties' must be false."
            if any({"minimum", "maximum"} & set(field) for field in schema["properties"].values()):
                yield "Numeric constraints are not supported."

    @staticmethod
    def reply(call, answer):
        content, stop = {"type": "text", "text": answer.text}, "end_turn"
        if tools := call.body.get("tools"):
            content = {"type": "tool_use", "id": "t", "name": tools[0]["name"], "input": json.loads(answer.text)}
            stop = "tool_use"
        return {
            "id": "1",
            "type": "message",
            "role": "assistant",
            "model": answer.model or call.body.get("model", "claude"),  # at Vertex it is in the path
            "content": [content],
            "stop_reason": "max_tokens" if answer.finish_reason == "length" else stop,
            "usage": {
                "input_tokens": answer.tokens[0] - sum(answer.cached),
                "cache_read_input_tokens": answer.cached[0],
                "cache_creation_input_tokens": answer.cached[1],
                "output_tokens": answer.tokens[1],
            },
        }


class Gemini:
    @staticmethod
    def broken_rules(call):
        config = call.body.get("generationConfig", {})
        if not {"x-goog-api-key", "authorization"} & set(call.headers) and "key=" not in call.path:
            yield "A key is required."
        if not call.body["contents"] or any(c.get("role") not in ("user", "model") for c in call.body["contents"]):
            yield "contents: at least one is required, from the user or the model."
        if any("schema" in key for key in config) and config.get("response_mime_type") != "application/json":
            yield "The MIME type must be application/json."
        if "additionalProperties" in config.get("response_schema", {}):
            yield "Unknown name additionalProperties."

    @staticmethod
    def reply(call, answer):
        finish = "MAX_TOKENS" if answer.finish_reason == "length" else "STOP"
        usage = {
            "promptTokenCount": answer.tokens[0],
            "candidatesTokenCount": answer.tokens[1],
            "cachedContentTokenCount": answer.cached[0],
        }
        candidate = {"content": {"role": "model", "parts": [{"text": answer.text}]}, "finishReason": finish}
        return {
            "candidates": [candidate],
            "usageMetadata": usage | {"totalTokenCount": sum(answer.tokens)},
            "modelVersion": answer.model,
        }


class Bedrock:
    @staticmethod
    def broken_rules(call):
        if not call.headers.get("authorization", "").startswith(("Bearer ", "AWS4-HMAC-SHA256 ")):
            yield "A key or a signature is required."
        if call.messages[0]["role"] != "user":
            yield "A conversation must start with a user message."

    @staticmethod
    def reply(call, answer):
        usage = {
            "inputTokens": answer.tokens[0] - sum(answer.cached),
            "cacheReadInputTokens": answer.cached[0],
            "cacheWriteInputTokens": answer.cached[1],
            "outputTokens": answer.tokens[1],
            "totalTokens": sum(answer.tokens),
        }
        message = {"role": "assistant", "content": [{"text": answer.text}]}
        stop = "max_tokens" if answer.finish_reason == "length" else "end_turn"
        return {"output": {"message": message}, "stopReason": stop, "usage": usage}


class Ollama:
    @staticmethod
    def broken_rules(call):
        if any(m["role"] not in ("system", "user", "assistant", "tool") for m in call.messages):
            yield "Invalid role."
        if call.body.get("stream") is not False:
            yield "This server would stream."

    @staticmethod
    def reply(call, answer):
        return {
            "model": answer.model or call.body["model"],
            "message": {"role": "assistant", "content": answer.text},
            "done": True,
            "done_reason": answer.finish_reason,
            "prompt_eval_count": answer.tokens[0],
            "eval_count": answer.tokens[1],
        }


def protocol_of(path):
    endings = {"/chat/completions": OpenAI, "/messages": Anthropic, ":generateContent": Gemini, "/api/chat": Ollama}
    endings |= {"/converse": Bedrock, ":rawPredict": Anthropic}
    return next((protocol for ending, protocol in endings.items() if path.split("?")[0].endswith(ending)), None)
