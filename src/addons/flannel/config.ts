import { defineAttachment } from '../../cluster/attachment.js';
import type { Value } from '../../core/value.js';

/** The content of Flannel's `net-conf.json`. */
export const flannelConfigs = defineAttachment<Value>('Flannel configurations');
