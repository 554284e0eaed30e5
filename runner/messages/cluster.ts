import { defineMessages } from './message.ts';

/** Errors in reading a live cluster. */
export const clusterMessages = defineMessages('cluster', {
  configuredAddress: 'The address is from {directory}.',
  defaultAddress: "The address is Hadoop's default: set HADOOP_CONF_DIR or pass --webhdfs for another.",
  startHint: "Is the cluster running? Start the lab's cluster with: lab-hadoop start yarn. {source}",
  isRunningHint: 'Is the cluster running?',
  refusedRead: 'Cannot read {path} as {user} from HDFS at {url}: {reason}.',
  unreachable: 'Cannot read HDFS at {causes}.',
  addressSeparator: '; or at ',
  tryAgain: '{summary} Try again in a moment.',
  requestFailed: 'GET failed: {reason}',
  connectionRefused: 'connection refused',
  connectionReset: 'connection reset',
  unknownHost: 'host name does not resolve',
  idleTimeout: 'GET timed out: no data received for {milliseconds} ms',
  responseTimeout: 'GET timed out: response not complete after {milliseconds} ms',
  permissionDenied: 'permission denied',
  standby: 'the NameNode is on standby',
  safeMode: 'the NameNode is in safe mode',
  starting: 'the NameNode is still starting',
  authenticationRequired: 'HTTP 401: authentication, such as Kerberos, is required but not supported',
  notWebhdfs: 'expected a WebHDFS response, got HTTP {status} ({body})',
  emptyBody: 'empty body',
  fallbackAddress: '; or at {url}: {reason}',
  unreachableDataNode: 'Cannot read {path} from the DataNode at {causes}.',
  refusedDataNodeRead: 'Cannot read {path} from the DataNode at {url}: {reason}.',
  truncatedResponse:
    'Cannot read {path} from {url}: the response has {actual} bytes, but the listed length is {expected} bytes. It was truncated or replaced in transit, for example by a proxy.',
  unlistable: 'Cannot list {path} on HDFS at {url}: {reason}.',
  unreadableConfiguration: 'Cannot read the Hadoop configuration file {path}: {reason}',
  outputTooLarge:
    'Cannot collect {path}: its size of {size} exceeds the limit of {limit} for job output in a zip.',
  removedDuringCollection: '{path} was removed while it was being collected. Try again.',
  missingJobFile: 'Cannot collect {id}: the cluster has no {suffix} file for it.',
});
