// Stands in for node-llama-cpp. It answers with the model file's name, and a token is one character.
import { basename } from "node:path";

export const getLlamaGpuTypes = async () => [process.env.FAKE_GPU ?? false];

export const getLlama = async () => ({
  cpuMathCores: 1,
  loadModel: async ({ modelPath }) => ({
    dispose() {},
    createContext: async ({ contextSize }) => ({
      getSequence: () => ({
        modelPath,
        contextSize: Math.min(contextSize.max, 30_000),
        tokenMeter: { usedOutputTokens: 0 },
        compareContextTokens: (tokens) => ({ firstDifferentIndex: tokens.length }),
      }),
    }),
  }),
});

class Wrapper {
  settings = {};
  generateContextState(state) {
    return { contextText: { tokenize: () => [...JSON.stringify(state)] } };
  }
}

export class LlamaChat {
  chatWrapper = new Wrapper();
  model = { dispose() {} };

  constructor({ contextSequence }) {
    this.sequence = contextSequence;
  }

  /** Asked to "Read FILE" it calls that tool, and then repeats the result. */
  async generateResponse(history, { onResponseChunk, onFunctionCallParamsChunk }) {
    const path = /^Read (\S+)$/.exec(history.at(-2).text)?.[1];
    const result = history.at(-1).response.at(-1)?.result;
    const paramsChunk = `${JSON.stringify({ path, offset: null, limit: 5 })}\n\n\n\n`;
    onResponseChunk({ text: "Hm", segmentType: "thought" });
    onResponseChunk({ text: "\n\n" });
    if (path && !result) onFunctionCallParamsChunk({ callIndex: 0, functionName: "read", paramsChunk });
    else onResponseChunk({ text: result ?? `I am ${basename(this.sequence.modelPath)}` });
    this.sequence.tokenMeter.usedOutputTokens += 3;
    return { metadata: { stopReason: "eogToken" } };
  }
}
