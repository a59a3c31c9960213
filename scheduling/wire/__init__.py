"""Kubernetes' HTTP API, from bytes to bytes. The caller holds the connection, the cluster and its history.

    call = calls.parse(cluster, method, path, query, headers, body)   # an ApiError goes to replies.failure
    if call.is_watch:
        objects = reading.watched(cluster, call)                      # again after each step
        line = replies.watch_event(cluster, call, "ADDED", obj)
    elif call.is_write:
        result = run_step(cluster, writing.command(call))
        reply = replies.render(cluster, call, writing.response_in(result))
    else:
        reply = reading.answer(cluster, call)

For a call with a `request`, `answer` is `render(cluster, call, respond(cluster, call))`. Between the two the body is a
plain object, List or Status, in which the caller may put its own resourceVersions and Secrets' values.
"""
