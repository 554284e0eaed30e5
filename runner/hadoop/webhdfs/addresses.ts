import { usageMessages } from '../../messages/usage.ts';
import { UsageError } from '../../utils/errors.ts';
import type { Site } from './site-settings.ts';

/** A wildcard bind address, which a client must replace with a host name. */
const WILDCARD = /^(0\.0\.0\.0|\[::\])(?=:)/;

/** Returns the base URL of each NameNode of the default file system. A high-availability cluster has several. */
export function getNameNodeUrls({ get }: Site): string[] {
  const defaultHost = parseHost(get('fs.defaultFS') ?? get('fs.default.name'));
  const scheme = get('dfs.http.policy')?.toUpperCase() === 'HTTPS_ONLY' ? 'https' : 'http';
  const key = `dfs.namenode.${scheme}-address`;
  const isService = parseList(get('dfs.nameservices')).includes(defaultHost ?? '');
  const nameNodes = parseList(get(`dfs.ha.namenodes.${defaultHost}`)).map((id) => `.${defaultHost}.${id}`);

  return (nameNodes.length > 0 ? nameNodes : [isService ? `.${defaultHost}` : '']).map((suffix) => {
    const rpcHost =
      parseHost(get(`dfs.namenode.rpc-address${suffix}`)) ?? (isService ? undefined : defaultHost);
    return `${scheme}://${replaceWildcardHost(get(key + suffix) ?? get(key), rpcHost)}`;
  });
}

/** Returns undefined unless `mapreduce.framework.name` is `yarn`. */
export function getResourceManagerUrl({ get }: Site): string | undefined {
  if (get('mapreduce.framework.name') !== 'yarn') return undefined;
  return `http://${replaceWildcardHost(get('yarn.resourcemanager.webapp.address'))}`;
}

/** Converts `text`, the value of --webhdfs, to a base URL. Throws a UsageError if it is invalid. */
export function parseWebhdfsUrl(text: string): string {
  const withScheme = text.includes('://') ? text : `http://${text}`;
  const url = URL.parse(withScheme.replace(/^webhdfs:/, 'http:').replace(/^swebhdfs:/, 'https:'));
  if (url?.protocol !== 'http:' && url?.protocol !== 'https:') {
    throw new UsageError(usageMessages.invalidWebhdfs({ value: text }));
  }
  return url.origin + url.pathname.replace(/(\/webhdfs(\/v1)?|\/\w+\.html)?\/*$/, '');
}

function replaceWildcardHost(address = '', host = 'localhost'): string {
  return address.replace(WILDCARD, host);
}

function parseHost(address = ''): string | undefined {
  const host = /^(?:\w+:\/\/|(?!file:))(\[.*\]|[^:/]+)/.exec(address)?.[1];
  return host === '0.0.0.0' ? undefined : host;
}

function parseList(text = ''): string[] {
  return text.match(/[^\s,]+/g) ?? [];
}
