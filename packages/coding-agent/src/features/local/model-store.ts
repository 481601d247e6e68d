import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { withLock } from "../../host/lock.ts";

export const LOCAL_PROVIDER = "local";

/** A model that has been loaded on this machine, and what was learnt of it then. */
interface StoredModel {
  /** Its name on the hub, or the absolute path of a file of the user's. */
  id: string;
  name: string;
  file: string;
  contextWindow: number;
  reasoning: boolean;
}

/** The folder that holds llama.cpp and the downloads, and its list of the models that are ready to run. */
export class ModelStore {
  readonly folder: string;
  private readonly index: string;

  constructor(agentDir: string) {
    this.folder = join(agentDir, "local");
    this.index = join(this.folder, "ready.json");
  }

  /** The last one chosen comes first. Deleting a model's file is all it takes to remove the model. */
  list(): StoredModel[] {
    try {
      if (!existsSync(this.index)) return [];
      const models: StoredModel[] = JSON.parse(readFileSync(this.index, "utf8"));
      return models.filter(({ file }) => existsSync(file));
    } catch {
      // The list is only a cache: a model that is missing from it is added again when it is next chosen.
      return [];
    }
  }

  find(id: string | undefined): StoredModel | undefined {
    return this.list().find((model) => model.id === id);
  }

  async putFirst(model: StoredModel): Promise<void> {
    // An unchanged list is not written, so that a folder baked into a read-only image works.
    if (JSON.stringify(this.list()[0]) === JSON.stringify(model)) return;
    const { writeAtomic } = await import("../../host/atomic-write.ts");
    await withLock(this.index, async () => {
      const others = this.list().filter(({ id }) => id !== model.id);
      await writeAtomic(this.index, Buffer.from(`${JSON.stringify([model, ...others], null, 2)}\n`));
    });
  }
}
