import { defineRule } from '../../../core/rule.js';
import { stacks } from '../openstack/stack.js';
import { openstackFile } from './examples.js';

export default defineRule({
  id: 'terraform/no-image',
  on: stacks,
  severity: 'warning',
  summary: 'The OpenStack hosts are given an image.',
  example: { wrong: openstackFile({ image: null }), right: openstackFile({ image: '"ubuntu-24.04"' }) },
  check({ inputs }, report) {
    const names = ['image', 'image_uuid'].filter((name) => inputs.has(name));
    if (
      names.length === 0 ||
      !names.map((name) => inputs.text(name)).every((image) => image.known && image.value === '')
    )
      return;
    report({
      at: inputs.placeOf(...names),
      message: 'Neither image nor image_uuid is set',
      help: 'The module would look the image up by an empty name, and get an arbitrary one or none. Set image to a name from "openstack image list".',
    });
  },
});
