// What the script under test hands to a mock may be anything, which is why the mock checks it.
// biome-ignore lint/suspicious/noExplicitAny: no type can be taken on trust here.
export type Unchecked = any;
export type Members = Record<string, Unchecked>;
export type Callback = (...parameters: Unchecked[]) => Unchecked;
