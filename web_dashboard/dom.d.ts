// What is true of our pages and not of every page: whatever a script finds, or an event reaches, is HTML.

/// <reference types="web" />

interface ParentNode {
  querySelector<E extends Element = HTMLElement>(selectors: string): E | null;
  querySelectorAll<E extends Element = HTMLElement>(selectors: string): NodeListOf<E>;
}

interface Element {
  closest<E extends Element = HTMLElement>(selectors: string): E | null;
}

interface UIEvent {
  readonly target: HTMLElement;
}

interface Document {
  readonly activeElement: HTMLElement;
}

interface DocumentEventMap {
  input: InputEvent;
}

interface HTMLElementEventMap {
  input: InputEvent;
}

// Newer than our oldest browsers, so a script uses these only where it finds them.

interface Element {
  moveBefore?(node: Node, next: Node | null): void;
}

interface Navigator {
  readonly audioSession?: { type: string };
  readonly userActivation?: { hasBeenActive: boolean };
  readonly wakeLock?: { request(kind: "screen"): Promise<WakeLockSentinel> };
}

interface WakeLockSentinel {
  readonly released: boolean;
  release(): Promise<void>;
}
