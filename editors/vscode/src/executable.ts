/** Finds `kindred`, or installs the bundled wheel into a private environment. */
import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import * as path from "node:path";
import { promisify } from "node:util";
import * as vscode from "vscode";
import which from "which";

const run = promisify(execFile);
const PYTHONS = ["python3", "python", "py", "python3.13", "python3.12", "python3.11"];
const IS_NEW_ENOUGH = "import sys; sys.exit(sys.version_info < (3, 11))";

export class Executable {
  private readonly storage: string;
  private readonly environment: string;
  /** Written last, and holds the wheel's hash: an interrupted or outdated install counts as none. */
  private readonly receipt: string;

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly log: vscode.LogOutputChannel,
  ) {
    this.storage = context.globalStorageUri.fsPath;
    this.environment = path.join(this.storage, "server");
    this.receipt = path.join(this.environment, "installed");
  }

  /** VS Code withholds the setting of an untrusted workspace: package.json lists it as restricted. */
  async find(): Promise<string | undefined> {
    const chosen = vscode.workspace.getConfiguration("kindred").get<string>("path");
    if (!chosen) {
      return (await onPath("kindred")) ?? ((await this.isInstalled()) ? this.program("kindred") : undefined);
    }
    const folder = vscode.workspace.isTrusted ? vscode.workspace.workspaceFolders?.[0]?.uri.fsPath : undefined;
    const expanded = chosen.replace(/^~(?=[/\\])/, homedir).replace("${workspaceFolder}", ".");
    const found = /[/\\]/.test(expanded)
      ? await which(path.resolve(folder ?? homedir(), expanded), { nothrow: true })
      : await onPath(expanded);
    if (!found) {
      throw new Error(`The setting kindred.path names "${chosen}", which is no executable. Correct or clear it.`);
    }
    return found;
  }

  async install(signal: AbortSignal): Promise<void> {
    await mkdir(this.storage, { recursive: true });
    const python = await this.python();
    await rm(this.environment, { recursive: true, force: true });
    await this.step(python, ["-m", "venv", this.environment], signal, "On Debian and Ubuntu, install python3-venv.");
    const pip = ["-m", "pip", "install", "--disable-pip-version-check", "--no-compile", await this.wheel()];
    await this.step(this.program("python"), pip, signal, "pip must reach a package index for the dependencies.");
    await writeFile(this.receipt, await this.wheelHash());
  }

  private async python(): Promise<string> {
    for (const name of PYTHONS) {
      const found = await onPath(name);
      if (found && (await run(found, ["-I", "-c", IS_NEW_ENOUGH]).catch(() => undefined))) {
        return found;
      }
    }
    throw new Error("No Python 3.11 or later is on PATH. Install it from python.org, then restart VS Code.");
  }

  private async step(program: string, args: string[], signal: AbortSignal, advice: string): Promise<void> {
    try {
      this.log.info((await run(program, args, { cwd: this.storage, signal })).stdout);
    } catch (error) {
      const { stdout, stderr } = error as { stdout?: string; stderr?: string };
      this.log.error(`${stdout ?? ""}${stderr ?? ""}`);
      const failure = `"python ${args.slice(0, 2).join(" ")}" failed. ${advice}`;
      throw new Error(signal.aborted ? "The install was cancelled." : failure, { cause: error });
    }
  }

  private async isInstalled(): Promise<boolean> {
    // The environment's Python is a link, which an upgrade of the system's can break.
    const isWhole = existsSync(this.receipt) && existsSync(this.program("python"));
    return isWhole && (await readFile(this.receipt, "utf8")) === (await this.wheelHash());
  }

  private async wheel(): Promise<string> {
    const folder = this.context.asAbsolutePath("dist");
    return path.join(folder, (await readdir(folder)).find((name) => name.endsWith(".whl")) ?? "missing.whl");
  }

  private async wheelHash(): Promise<string> {
    const content = await readFile(await this.wheel());
    return createHash("sha256").update(content).digest("hex");
  }

  private program(name: string): string {
    return path.join(this.environment, ...(process.platform === "win32" ? ["Scripts", `${name}.exe`] : ["bin", name]));
  }
}

/** A relative entry of PATH could lead into a workspace. */
async function onPath(name: string): Promise<string | undefined> {
  const found = await which(name, { all: true, nothrow: true });
  return found?.find((candidate) => path.isAbsolute(candidate));
}
