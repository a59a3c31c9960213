// Starts the student's cluster at once. Otherwise one whose every command fails would show as not started.
import { post, state } from "../board/stage.js";

if (state().role === "guest") post("fork");
