import { damageMessages } from '../../messages/damage.ts';
import { formatText } from '../../messages/message.ts';
import type { Attempt, Container, Counters, JobHistory, JobState } from '../evidence.ts';
import { EventFields } from './event-fields.ts';

/** A task produces four events. */
const MAX_EVENTS = 100_000;

const UNSUCCESSFUL_ATTEMPTS = new Map<string, Pick<Attempt, 'task' | 'status'>>([
  ['MAP_ATTEMPT_FAILED', { task: 'map', status: 'FAILED' }],
  ['MAP_ATTEMPT_KILLED', { task: 'map', status: 'KILLED' }],
  ['REDUCE_ATTEMPT_FAILED', { task: 'reduce', status: 'FAILED' }],
  ['REDUCE_ATTEMPT_KILLED', { task: 'reduce', status: 'KILLED' }],
]);

const UNSUCCESSFUL_JOB_STATES = new Map<string, JobState>([
  ['JOB_FAILED', 'FAILED'],
  ['JOB_KILLED', 'KILLED'],
  ['JOB_ERROR', 'ERROR'],
]);

const TASK_ID_SUFFIX = /_([mr])_(\d+)$/;

interface PartialJob extends Omit<JobHistory, 'state'> {
  state?: JobState;
  taskCounters: Record<Attempt['task'], Map<number, Counters>>;
}

/** Reduces `events` to a JobHistory. Throws if the submission event or the final event is missing. */
export function summarizeEvents(events: Iterable<unknown>): JobHistory {
  const job: PartialJob = {
    id: '',
    name: '',
    user: '',
    submitTime: 0,
    totalMaps: 0,
    totalReduces: 0,
    counters: new Map(),
    taskCounters: { map: new Map(), reduce: new Map() },
    diagnostics: '',
    unsuccessfulAttempts: [],
  };
  const containersByAttempt = new Map<string, Container>();
  let eventCount = 0;
  for (const event of events) {
    if (++eventCount > MAX_EVENTS)
      throw new Error(formatText(damageMessages.tooManyEvents({ limit: MAX_EVENTS })));
    const envelope = new EventFields(event);
    applyEvent(job, envelope.getString('type'), envelope.getUnion('event'), containersByAttempt);
  }
  if (job.id === '') throw new Error(formatText(damageMessages.noSubmittedEvent()));
  if (!job.state) throw new Error(formatText(damageMessages.incompleteHistory()));
  return { ...job, state: job.state };
}

function applyEvent(
  job: PartialJob,
  type: string,
  event: EventFields,
  containersByAttempt: Map<string, Container>,
): void {
  const attempt = UNSUCCESSFUL_ATTEMPTS.get(type);
  const unsuccessfulState = UNSUCCESSFUL_JOB_STATES.get(type);
  if (attempt) {
    job.unsuccessfulAttempts.push({
      ...attempt,
      id: event.getString('attemptId'),
      error: event.getString('error'),
      container: containersByAttempt.get(event.getString('attemptId')),
    });
  } else if (type === 'MAP_ATTEMPT_STARTED' || type === 'REDUCE_ATTEMPT_STARTED') {
    containersByAttempt.set(event.getOptionalString('attemptId'), {
      id: event.getOptionalString('containerId'),
      host: event.getOptionalString('trackerName'),
      httpPort: event.getOptionalInteger('httpPort') ?? 0,
    });
  } else if (unsuccessfulState) {
    job.state = unsuccessfulState;
    job.finishTime = event.getInteger('finishTime');
    job.diagnostics = event.getOptionalString('diagnostics');
  } else if (type === 'JOB_FINISHED') {
    job.state = 'SUCCEEDED';
    job.finishTime = event.getInteger('finishTime');
    job.counters = event.getCounters('totalCounters');
  } else if (type === 'TASK_FINISHED') {
    const [, taskType, index] = TASK_ID_SUFFIX.exec(event.getString('taskid')) ?? [];
    const tasks = job.taskCounters[taskType === 'm' ? 'map' : 'reduce'];
    if (index !== undefined) tasks.set(Number(index), event.getCounters('counters'));
  } else if (type === 'JOB_SUBMITTED') {
    job.id = event.getString('jobid');
    job.name = event.getString('jobName');
    job.user = event.getString('userName');
    job.submitTime = event.getInteger('submitTime');
  } else if (type === 'JOB_INITED') {
    job.totalMaps = event.getInteger('totalMaps');
    job.totalReduces = event.getInteger('totalReduces');
  } else if (type === 'JOB_INFO_CHANGED') {
    job.submitTime = event.getInteger('submitTime');
  }
}
