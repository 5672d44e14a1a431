/** The first script. It is small, so that it can say why the rest will not run. */
import { isolate } from "./isolation.js";
import { showFailure, showStep } from "./page/curtain.js";
import { messageOf } from "./page/elements.js";

function requireWebGL2(): void {
  const context = document.createElement("canvas").getContext("webgl2");
  if (!context)
    throw new Error(
      "This browser does not offer it. Turn on hardware acceleration in its settings, or try another browser.",
    );
  context.getExtension("WEBGL_lose_context")?.loseContext();
}

let trouble = "The studio needs WebGL 2";
try {
  showStep("Loading");
  requireWebGL2();
  trouble = "The studio needs threads";
  await isolate();
  trouble = "The studio could not be loaded";
  const { main } = await import("./main.js").catch(() => {
    throw new Error("A script could not be downloaded. Check your connection.");
  });
  await main();
} catch (error) {
  showFailure(trouble, messageOf(error));
}
