import { existsSync, readFileSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join, resolve } from 'node:path';
import { clusterMessages } from '../../messages/cluster.ts';
import { formatText } from '../../messages/message.ts';
import { getErrorMessage } from '../../utils/errors.ts';
import {
  type Lookup,
  parseConfiguration,
  withVariableExpansion,
} from '../configuration/parse-configuration.ts';

export interface Site {
  get: Lookup;
  /** The user name that Hadoop's own commands would use. */
  user: string;
  /** The configuration directory. Undefined if the environment names none that exists. */
  directory?: string;
}

const SITE_FILES = ['core-site.xml', 'hdfs-site.xml', 'mapred-site.xml', 'yarn-site.xml'];

/** From Hadoop 3's *-default.xml. */
const DEFAULTS = {
  'hadoop.tmp.dir': '/tmp/hadoop-${user.name}',
  'dfs.namenode.http-address': '0.0.0.0:9870',
  'dfs.namenode.https-address': '0.0.0.0:9871',
  'yarn.resourcemanager.hostname': '0.0.0.0',
  'yarn.resourcemanager.webapp.address': '${yarn.resourcemanager.hostname}:8088',
  'yarn.app.mapreduce.am.staging-dir': '/tmp/hadoop-yarn/staging',
  'mapreduce.jobhistory.intermediate-done-dir':
    '${yarn.app.mapreduce.am.staging-dir}/history/done_intermediate',
  'mapreduce.jobhistory.done-dir': '${yarn.app.mapreduce.am.staging-dir}/history/done',
};

/** Reads the *-site.xml files from HADOOP_CONF_DIR or HADOOP_HOME in `env`, as Hadoop's commands do. */
export function readSite(env: NodeJS.ProcessEnv): Site {
  const configuredDirectory = env.HADOOP_CONF_DIR || (env.HADOOP_HOME && join(env.HADOOP_HOME, 'etc/hadoop'));
  const directory = configuredDirectory && existsSync(configuredDirectory) ? configuredDirectory : undefined;
  const user = env.HADOOP_USER_NAME || userInfo().username;
  const settings = new Map([
    ...Object.entries({ ...DEFAULTS, 'user.name': user }),
    ...(directory ? SITE_FILES.flatMap((file) => [...readSiteFile(directory, file)]) : []),
  ]);
  return {
    directory,
    user,
    get: withVariableExpansion((key) => expandEnvironmentVariable(key, env) ?? settings.get(key)?.trim()),
  };
}

function readSiteFile(directory: string, file: string): Map<string, string> {
  const path = resolve(directory, file);
  if (!existsSync(path)) return new Map();
  try {
    return parseConfiguration(readFileSync(path, 'utf8'), (href) => readSiteFile(directory, href));
  } catch (error) {
    throw new Error(
      formatText(clusterMessages.unreadableConfiguration({ path, reason: getErrorMessage(error) })),
      {
        cause: error,
      },
    );
  }
}

/** Resolves a `key` of the form `env.NAME`, `env.NAME-default` or `env.NAME:-default`, with shell semantics. */
function expandEnvironmentVariable(key: string, env: NodeJS.ProcessEnv): string | undefined {
  const [, name, colon, fallback] = /^env\.(\w+)(?:(:?)-(.*))?$/.exec(key) ?? [];
  if (name === undefined) return undefined;
  return colon ? env[name] || fallback : (env[name] ?? fallback);
}
