import { SaxesParser } from 'saxes';
import { MB } from '../../files/limits.ts';
import { damageMessages } from '../../messages/damage.ts';
import { formatText } from '../../messages/message.ts';

const VARIABLE = /\$\{([^}$ ]+)\}/;
/** Hadoop's limit, which terminates cyclic references. */
const MAX_SUBSTITUTIONS = 20;

export type Lookup = (key: string) => string | undefined;

/** Wraps `lookup` to expand `${other.key}` as Hadoop does: left to right, stopping at the first undefined key. */
export function withVariableExpansion(lookup: Lookup): Lookup {
  return (key) => {
    let value = lookup(key);
    for (
      let iteration = 0;
      value !== undefined && value.length < MB && iteration < MAX_SUBSTITUTIONS;
      iteration++
    ) {
      const replacement = lookup(VARIABLE.exec(value)?.[1] ?? '');
      if (replacement === undefined) break;
      value = value.replace(VARIABLE, () => replacement);
    }
    return value;
  };
}

/** A valid configuration has an element depth of 3. */
const MAX_NESTING = 16;

/**
 * Parses the properties of a `_conf.xml` or `*-site.xml`, without expanding variables. Entities are never defined
 * or fetched, and an XInclude is resolved only through `include`.
 */
export function parseConfiguration(
  xml: string,
  include?: (href: string) => Map<string, string>,
): Map<string, string> {
  const properties = new Map<string, string>();
  const parser = new SaxesParser();
  let depth = 0;
  let text = '';
  let name: string | undefined;
  let value: string | undefined;

  parser.on('doctype', (doctype) => {
    if (doctype.includes('<!ENTITY')) parser.fail(formatText(damageMessages.xmlEntity()));
  });
  parser.on('opentag', (tag) => {
    if (depth === 0 && tag.name !== 'configuration')
      parser.fail(formatText(damageMessages.notConfiguration({ name: tag.name })));
    if (++depth > MAX_NESTING) parser.fail(formatText(damageMessages.nestedTooDeep({ limit: MAX_NESTING })));
    if (tag.name === 'property') ({ name, value } = tag.attributes);
    if (tag.name.endsWith(':include')) {
      for (const [key, included] of include?.(tag.attributes.href ?? '') ?? []) properties.set(key, included);
    }
    text = '';
  });
  parser.on('text', (chunk) => (text += chunk));
  parser.on('cdata', (chunk) => (text += chunk));
  parser.on('closetag', (tag) => {
    depth -= 1;
    if (tag.name === 'name') name = text.trim();
    else if (tag.name === 'value') value = text;
    else if (tag.name === 'property' && name !== undefined && value !== undefined)
      properties.set(name, value);
  });
  parser.write(xml).close();
  return properties;
}
