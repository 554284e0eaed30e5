services:
  lab:
    build: .
    init: true
    # Hadoop has no authentication, and YARN runs any command that it receives. So the container has only loopback.
    network_mode: none
    hostname: localhost
    environment:
      # A directory shared from Windows sends no file events to `grade --watch`.
      CHOKIDAR_USEPOLLING: '1'
    volumes:
      - { type: bind, source: ./work, target: "{{workspace}}" }
      # HDFS, with the job history.
      - hadoop:/root/.local/share/lab-hadoop

volumes:
  hadoop:
