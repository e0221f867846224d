/** Names, comments and error output are other people's text; VS Code would read markup in them. */

export function withoutIcons(text: string): string {
  return text.replaceAll("$(", "\\$(");
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function notice(message: string): string {
  return `Kindred: ${message.replaceAll("](", "] (")}`;
}
