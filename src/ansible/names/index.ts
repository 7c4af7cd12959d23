import type { NameSource } from '../../repo/names.js';
import { fileMentions } from './files.js';
import { handlerMentions } from './handlers.js';
import { inventoryMentions } from './inventory.js';
import { suggestions } from './suggestions.js';
import { variableMentions } from './variables.js';

export const ansibleNames: NameSource = {
  mentions: (db, cursor) => [
    ...variableMentions(db, cursor),
    ...db.get(inventoryMentions),
    ...db.get(handlerMentions),
    ...db.get(fileMentions),
  ],
  suggestions,
};
