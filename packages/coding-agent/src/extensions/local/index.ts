// Models that run inside this process, on llama.cpp. A run that uses none loads only this file and the shelf.
import { lazyStream, type StreamFn } from "@pi/ai";
import type { ExtensionAPI, ExtensionFactory } from "../../core/extension/api.ts";
import { LOCAL_PROVIDER, Shelf } from "./shelf.ts";

const FREE = { input: 0, output: 0 };

/** Offers what is on the shelf as the models of one provider, so that `--continue` and `/model` find them. */
function offerModels(pi: ExtensionAPI, shelf: Shelf): void {
  const models = shelf.list().map(({ file: _, ...model }) => ({ ...model, cost: FREE }));
  if (models.length === 0) return;
  const streamSimple: StreamFn = (model, context, options) =>
    lazyStream(
      model,
      async () => (await import("./stream.ts")).streamFrom(shelf)(model, context, options),
      options?.signal,
    );
  pi.registerProvider(LOCAL_PROVIDER, { name: "This machine", api: "node-llama-cpp", models, streamSimple });
}

export function localModels(agentDir: string): ExtensionFactory {
  const shelf = new Shelf(agentDir);
  return (pi) => {
    offerModels(pi, shelf);
    pi.registerCommand("local", {
      description: "Run a model on this machine, with no account: /local [Hugging Face name or GGUF file]",
      async handler(name, ctx) {
        const { prepareWithConsent } = await import("./command.ts");
        const id = await prepareWithConsent(pi, ctx, shelf, name.trim() || undefined);
        if (!id) return;
        offerModels(pi, shelf);
        const model = ctx.modelRegistry.find(LOCAL_PROVIDER, id);
        if (model && (await pi.setModel(model))) ctx.ui.notify(`Now using ${model.name}, on this machine.`);
      },
    });
  };
}
