// Drives the built page as a user would, and compares its answers with those of the commands. The
// tests are imported here so that they run in one process, and share a browser.

import "./loading.js";
import "./numbers.js";
import "./state.js";
import "./text.js";
import "./cases.js";
import "./shuffles.js";
import "./mousetrap.js";
import "./layout.js";
