import type { Subject } from '../core/subject.js';

/** A kind of model that a fragment brings along. The query that gives such models serves as one too. */
export type AttachmentKind<T> = Subject<T> | { readonly name: string; readonly model: T | undefined };

/** A system's own model, carried along so that its rules can find it on the assembled cluster. */
export interface Attachment {
  readonly kind: AttachmentKind<unknown>;
  readonly model: unknown;
}

export function defineAttachment<T>(name: string): AttachmentKind<T> {
  return { name, model: undefined };
}

export function attach<T>(kind: AttachmentKind<T>, model: T): Attachment {
  return { kind, model };
}

/** The models of one kind that a cluster's fragments brought. */
export function attachedTo<T>(
  { attachments = [] }: { readonly attachments?: readonly Attachment[] },
  kind: AttachmentKind<T>,
): T[] {
  return attachments.filter((attachment) => attachment.kind === kind).map(({ model }) => model as T);
}
