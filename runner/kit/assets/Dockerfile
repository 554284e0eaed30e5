# The lab on Linux: the grader, Java, Hadoop and the logs. README.md says how to start it.
FROM node:22-bookworm-slim

ENV LANG=C.UTF-8
# Java's package fails to install without this directory, which a slim image may lack.
RUN mkdir -p /usr/share/man/man1 \
 && apt-get update \
 && apt-get install --yes --no-install-recommends ca-certificates less nano openjdk-17-jre-headless procps python3 \
 && rm -rf /var/lib/apt/lists/*

# A container has no user namespaces, so the grader runs a submission as another user, who must not read the lab.
COPY grader.tgz /tmp/grader.tgz
RUN npm install --global /tmp/grader.tgz \
 && chmod go-rwx "$(npm root --global)/hadoop-streaming-grader" \
 && rm -rf /tmp/grader.tgz /root/.npm

# Maven is needed only for this download.
RUN apt-get update \
 && apt-get install --yes --no-install-recommends maven \
 && lab-hadoop fetch \
 && apt-get purge --yes --auto-remove maven \
 && rm -rf /var/lib/apt/lists/* /root/.m2

RUN echo 'eval "$(lab-hadoop env)"' >>/root/.bashrc
{{#logs}}

COPY ["logs/", "{{logDirectory}}/"]
RUN chmod go-rwx "{{logDirectory}}"
{{/logs}}

WORKDIR "{{workspace}}"
CMD ["sleep", "infinity"]
