import fs from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { expectRoundTrip, repository } from "../../support/checkpoints.ts";
import { contents, createRepository } from "../../support/git.ts";
import { callTool, createProject, eventually } from "../../support/project.ts";

describe("undo restores exactly", () => {
  test("edits, removals and new files, tracked or not", async () => {
    const project = await repository({ a: "committed", same: "" });
    project.sh("echo mine > a; echo untracked > b; mkdir empty");
    const changed = await expectRoundTrip(
      project,
      "echo x > a; rm b; mkdir -p new/deep; touch new/deep/c empty/d same",
    );
    expect(changed).toEqual(["a", "b", "empty/d", "new/deep/c"]);
  });

  test("bytes that git would convert, and runs no filter or hook and changes nothing in .git", async () => {
    const project = await repository({ ".gitattributes": "* text eol=crlf ident filter=spy diff=spy" });
    project.sh(`printf 'a\\r\\nb\\n$Id: 1 $\\xff' > a; git add a; git stash -q; git stash apply -q --index; echo more >> a
      printf '#!/bin/sh\\ntouch ../spied; cat' > ../spy; chmod +x ../spy
      for key in filter.spy.clean filter.spy.smudge diff.spy.textconv diff.external core.fsmonitor; do
        git config --global $key "$PWD/../spy"; done
      git config core.autocrlf true; cp ../spy .git/hooks/post-index-change`);
    const before = contents(join(project.cwd, ".git"), true);
    await expectRoundTrip(project, "echo x > a");
    expect((await project.run(["diff"])).stdout).toContain("+x\n");
    expect([contents(join(project.cwd, ".git"), true), project.exists("../spied")]).toEqual([before, false]);
  });

  test("modes, links, and a file where a folder was", async () => {
    const project = await repository({ script: "", secret: "s", "dir/f": "f", file: "x", "../outside/f": "theirs" });
    project.sh("chmod 750 script; chmod 400 secret; ln -s nowhere link");
    const command = `chmod 644 script; rm -f secret link file; echo real > link; mkdir file; touch file/in
      rm -r dir; ln -s ../outside dir`;
    await expectRoundTrip(project, command);
    expect(project.read("../outside/f")).toBe("theirs");
  });

  test.runIf(process.platform === "linux")("odd names", async () => {
    const project = await repository();
    const names = String.raw`$'new\nline' $'tab\t' $'\xff\xfe' 'é 日本' ' "q"\' -rf ':(top)*' __proto__`;
    project.sh(`for name in ${names}; do echo 1 > "./$name"; done; git add ./tab*; mkfifo pipe`);
    const changed = await expectRoundTrip(project, `for name in ${names}; do echo 2 > "./$name"; done`);
    expect(changed).toHaveLength(8);
    expect(changed).toEqual(expect.arrayContaining(["é 日本", "new\nline"]));
    expect((await project.run(["diff", "--stat"])).stdout).toContain("8 files changed");
  });

  test("files in nested repositories and submodules", async () => {
    const project = await repository();
    project.sh(`for name in nested module; do git init -q $name; echo 1 > $name/f; echo '*.log' > $name/.gitignore; done
      git -C module add .; git -C module commit -qm one; git add module 2>/dev/null; echo 1 > nested/kept.log`);
    const changed = await expectRoundTrip(project, "echo 2 | tee nested/f module/f module/new; rm -rf nested/.git");
    expect(changed).toEqual(["module/f", "module/new", "nested/f"]);
  });

  test("without taking ignored files for new ones when .gitignore changes", async () => {
    const project = await repository({
      ".gitignore": ".env\ndeps/\n*.log",
      ".env": "",
      "deps/a": "",
      "logs/a.log": "",
    });
    project.sh("touch notes; git add -f deps/a");
    const changed = await expectRoundTrip(project, "echo notes > .gitignore; echo 2 | tee deps/a logs/README");
    expect(changed).toEqual([".gitignore", "deps/a", "logs/README"]);
  });

  test("ignored files that the file tools change", async () => {
    const writes = [".env", ".env", "new.env"].map((path, index) => ["write", { path, content: `${index}` }]);
    const project = await createRepository([{ calls: writes }, "done"], {
      files: { ".gitignore": "*.env", ".env": "A" },
    });
    expect((await project.run(["--mode", "json", "go"])).events().at(-1).filesChanged).toEqual([".env", "new.env"]);
    await project.run(["undo"]);
    expect([project.read(".env"), project.exists("new.env")]).toEqual(["A", false]);
  });
});

describe("undo", () => {
  test("refuses a file changed since, restores the others, and --force can be undone too", async () => {
    const project = await repository({ a: "1", b: "1", c: "1" });
    await project.change("printf 2 | tee a b");
    project.sh("printf 3 | tee b c");
    const files = () => ["a", "b", "c"].map((name) => project.read(name)).join("");
    for (const _again of [1, 2]) {
      expect(await project.undo()).toMatchObject({
        code: 1,
        stderr: expect.stringMatching(/b: changed since.*--force/),
      });
      expect(files()).toBe("133");
    }
    expect([(await project.undo("--force")).code, files()]).toEqual([0, "113"]);
    expect([(await project.undo()).code, files()]).toEqual([0, "233"]);
  });

  test("passes over prompts that changed nothing, and reaches older ones by number", async () => {
    const project = await repository();
    for (const command of ["touch first", "touch second"]) await project.change(command);
    expect((await project.run(["diff"])).stderr).toBe("");
    expect(await project.change("ls")).toEqual([]);
    expect((await project.run(["diff"])).stderr).toContain('that undo covers, so this is the earlier "touch second"');
    expect((await project.run(["diff", "--list"])).stdout).toMatch(/^ 1 .*touch second\n 2 .*touch first\n$/);
    expect((await project.undo("2")).stdout).toBe("removed first\n");
    expect([project.exists("second"), (await project.undo("9")).code]).toEqual([true, 2]);
  });

  test("says so when a file was too large to keep", async () => {
    const project = await repository({ a: "1" });
    project.sh("truncate -s 3G huge untouched");
    expect(await project.change("echo x >> huge; echo 2 > a")).toEqual(["a", "huge"]);
    expect((await project.run(["diff"])).stderr).toContain("huge");
    expect(await project.undo()).toMatchObject({ code: 1, stderr: expect.stringContaining("huge: it was too large") });
    expect([project.read("a"), project.exists("huge")]).toEqual(["1", true]);
  });

  test("waits for a running prompt, and takes back a killed one with --force", async () => {
    const project = await repository({ a: "1" });
    const run = project.start(["-p", "echo 2 > a; touch started; while [ -e started ]; do sleep 0.1; done"]);
    await eventually(() => project.exists("started"));
    expect((await project.undo("--force")).stderr).toContain("still running");
    run.child.kill("SIGKILL");
    await run.ended;
    expect((await project.run(["diff"])).stdout).toContain("+2");
    expect(await project.undo()).toMatchObject({ code: 2, stderr: expect.stringContaining("--force") });
    expect([(await project.undo("--force")).code, project.read("a"), project.exists("started")]).toEqual([
      0,
      "1",
      false,
    ]);
  });

  test("covers a prompt that was interrupted", async () => {
    const project = await repository();
    const run = project.start(["--mode", "json", "touch started; sleep 600"]);
    await eventually(() => project.exists("started"));
    run.child.kill("SIGTERM");
    expect((await run.ended).events().at(-1)).toMatchObject({ outcome: "aborted", filesChanged: ["started"] });
  });

  test("is a command too, and the model is told", async () => {
    const project = await repository({ a: "1\n" });
    const run = await project.run(["-p", "echo 2 > a", "/diff", "/undo", "cat a"]);
    expect([run.code, project.read("a")]).toEqual([0, "1\n"]);
    expect(run.stderr).toContain("-1\n+2");
    expect(project.requests.at(-1).prompts.at(-2)).toContain("restored a");
  });

  test("explains when there is nothing to take back", async () => {
    expect(await (await createProject()).run(["undo"])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("git init"),
    });
    const project = await repository();
    expect([(await project.undo()).code, (await project.run(["diff"])).code]).toEqual([2, 0]);
  });
});

describe("a checkpoint", () => {
  const stores = (project) => join(project.agentDir, "checkpoints");

  test("gives a diff that git can apply", async () => {
    const project = await repository({ a: "1\n", old: "moved\n" });
    await project.change("echo 2 > a; mv old new; ln -s a link");
    const after = contents(project.cwd);
    await project.run(["diff"], { shell: "pi > ../patch" });
    await project.undo();
    project.git("apply", "../patch");
    expect(contents(project.cwd)).toEqual(after);
  });

  test("covers the whole tree from a subfolder, with paths from there", async () => {
    const project = await repository({ "sub/a": "" });
    expect(await project.change("touch b ../c", { shell: "cd sub && pi" })).toEqual(["../c", "b"]);
    expect((await project.undo()).stdout).toBe("removed c\nremoved sub/b\n");
  });

  test("belongs to its own worktree, also with a hook's variables set", async () => {
    const project = await repository({ a: "1" });
    project.git("worktree", "add", "--quiet", "../other");
    const env = { GIT_DIR: join(project.cwd, ".git"), GIT_INDEX_FILE: join(project.cwd, ".git/index") };
    expect(await project.change("echo 2 > a", { shell: "cd ../other && pi", env })).toEqual(["a"]);
    expect((await project.undo()).code).toBe(2);
    await project.run(["undo"], { shell: "cd ../other && pi" });
    expect(project.read("../other/a")).toBe("1");
  });

  test("stays inside the tree, whatever a damaged index names", async () => {
    const project = await repository({ "xx/outside": "", "../outside": "theirs" });
    project.write("../index", Buffer.from(project.read(".git/index", "latin1").replace("xx/o", "../o"), "latin1"));
    expect(await project.change("cp ../index .git/index; touch a")).toEqual(["a"]);
  });

  test("leaves out what pi itself writes", async () => {
    const project = await repository();
    await project.run(["--mode", "json", "--session", "s.jsonl", "touch a"], { shell: "pi > events" });
    expect(JSON.parse(project.read("events").trim().split("\n").at(-1)).filesChanged).toEqual(["a"]);
  });

  test("holds when several runs share a tree", async () => {
    const project = await repository();
    const names = ["a", "b", "c", "d"];
    const changed = await Promise.all(names.map((name) => project.change(`echo ${name} > ${name}`)));
    for (const [index, name] of names.entries()) expect(changed[index]).toContain(name);
    for (const number of names.keys()) expect((await project.run(["diff", `${number + 1}`])).code).toBe(0);
  });

  test("is not taken before a changing tool, or when the setting is off", async () => {
    const reader = await createRepository([callTool("read", { path: "a" }), "done"], { files: { a: "" } });
    await reader.run(["-p", "go"]);
    const off = await repository({}, { settings: { checkpoints: { enabled: false } } });
    expect(await off.change("touch a")).toBeUndefined();
    expect([reader, off].map((project) => project.exists(stores(project)))).toEqual([false, false]);
  });

  test("that fails is one warning, and the run goes on", async () => {
    const project = await repository();
    project.write(stores(project), "a file where the folder belongs");
    const run = await project.run(["-p", "touch a"]);
    expect([run.code, project.exists("a")]).toEqual([0, true]);
    expect(run.stderr).toMatch(/^pi: A checkpoint failed.*\n$/);
  });

  test("is pruned with its contents once it is old, and so is the store of a tree that is gone", async () => {
    const project = await repository({ a: "1" });
    await project.change("printf 2 > a");
    const store = join(stores(project), fs.readdirSync(stores(project))[0]);
    const record = join(store, "log", fs.readdirSync(join(store, "log"))[0]);
    project.write(record, { ...JSON.parse(project.read(record)), time: 0 });
    const abandoned = join(stores(project), "gone-0123456789ab/root.json");
    project.write(abandoned, '"/gone"');
    fs.utimesSync(abandoned, 0, Date.now() / 1000 - 2 * 86_400);
    await project.change("printf 3 > a");
    const blobs = project.git("--git-dir", store, "cat-file", "--batch-all-objects", "--batch=").match(/\d/g);
    expect([blobs.sort(), project.exists(record), project.exists(abandoned)]).toEqual([["2", "3"], false, false]);
  });
});
