# Which fields of a record hold what. The first format that fits a record reads it.
# tftail(5) describes the keys. The tests hold each example to the text that it shows, in UTC.
formats:
  # Fluent Bit and Fluentd have joined the pieces, and may have dropped the newline.
  - name: fluent
    from: platform
    needs: kubernetes.pod_name
    text: [log, message]
    time: [time, '@timestamp', date]
    writer: kubernetes.pod_name
    channel: stream
    partial: [_p, logtag]
    example: '{"log":"loading","time":"2025-01-02T03:04:05Z","kubernetes":{"pod_name":"trainer-0"}}'
    shows: '2025-01-02 03:04:05.000 trainer-0> loading'

  - name: docker
    from: platform
    needs: [stream, time]
    text: log
    time: time
    channel: stream
    own-newlines: yes
    example: '{"log":"loading\n","stream":"stderr","time":"2025-01-02T03:04:05.123456789Z"}'
    shows: '2025-01-02 03:04:05.123> loading'

  # Docker gives all of a container's standard error the priority of an error.
  - name: journal-container
    from: platform
    needs: CONTAINER_NAME
    text: MESSAGE
    time: __REALTIME_TIMESTAMP
    writer: CONTAINER_NAME
    channel: PRIORITY
    partial: CONTAINER_PARTIAL_MESSAGE
    example: '{"__REALTIME_TIMESTAMP":"1735787045123456","CONTAINER_NAME":"fit","PRIORITY":"3","MESSAGE":"loading"}'
    shows: '2025-01-02 03:04:05.123 fit> loading'

  - name: journal
    from: platform
    text: MESSAGE
    time: __REALTIME_TIMESTAMP
    writer: [SYSLOG_IDENTIFIER, _COMM]
    process: _PID
    level: PRIORITY
    levels: { 0: CRITICAL, 1: CRITICAL, 2: CRITICAL, 3: ERROR, 4: WARNING }
    example: '{"__REALTIME_TIMESTAMP":"1735787045123456","_COMM":"python","_PID":"41","PRIORITY":"4","MESSAGE":[104,105]}'
    shows: '2025-01-02 03:04:05.123 python[41] WARNING> hi'

  # On Google Cloud, ERROR says only that a line went to standard error, unless a logger wrote it.
  - name: gcloud-text
    from: platform
    text: textPayload
    time: timestamp
    writer: &gcloud-writer [resource.labels.pod_name, resource.labels.task_name]
    level: severity
    levels: &gcloud-levels { WARNING: WARNING, CRITICAL: CRITICAL, ALERT: CRITICAL, EMERGENCY: CRITICAL }
    newest-first: yes
    example: '{"textPayload":"loading","severity":"ERROR","timestamp":"2025-01-02T03:04:05.1Z","resource":{"labels":{"pod_name":"trainer-0"}}}'
    shows: '2025-01-02 03:04:05.100 trainer-0> loading'

  - name: gcloud-vertex
    from: platform
    needs: jsonPayload.attrs.tag
    text: jsonPayload.message
    time: timestamp
    writer: jsonPayload.attrs.tag
    level: severity
    levels: *gcloud-levels
    fields: jsonPayload
    ignore: jsonPayload.levelname
    newest-first: yes
    example: '{"jsonPayload":{"attrs":{"tag":"workerpool0-0"},"levelname":"ERROR","message":"loading\n"},"severity":"ERROR","timestamp":"2025-01-02T03:04:05Z"}'
    shows: '2025-01-02 03:04:05.000 workerpool0-0> loading'

  - name: gcloud-logger
    from: platform
    text: [jsonPayload.message, jsonPayload.event, jsonPayload.msg, jsonPayload.MESSAGE]
    time: timestamp
    writer: *gcloud-writer
    level: [jsonPayload.level, jsonPayload.levelname, severity]
    exception: [jsonPayload.exception, jsonPayload.exc_info, jsonPayload.stack_trace]
    fields: jsonPayload
    newest-first: yes
    example: '{"jsonPayload":{"message":"no luck","step":7},"severity":"ERROR","timestamp":"2025-01-02T03:04:05Z"}'
    shows: '2025-01-02 03:04:05.000 ERROR> no luck step=7'

  - name: gcloud-other
    from: platform
    needs: [insertId, logName]
    time: timestamp
    writer: *gcloud-writer
    fields: [jsonPayload, protoPayload]
    newest-first: yes
    example: '{"insertId":"a","logName":"b","jsonPayload":{"loss":0.50},"timestamp":"2025-01-02T03:04:05Z"}'
    shows: '2025-01-02 03:04:05.000> loss=0.50'

  - name: cloudwatch-insights
    from: platform
    text: '@message'
    time: '@timestamp'
    writer: [kubernetes.pod_name, '@logStream']
    newest-first: yes
    example: '{"@timestamp":"2025-01-02 03:04:05.123","@message":"loading","@logStream":"job/algo-1"}'
    shows: '2025-01-02 03:04:05.123 job/algo-1> loading'

  - name: cloudwatch-events
    from: platform
    needs: ingestionTime
    text: message
    time: timestamp
    writer: logStreamName
    example: '{"timestamp":1735787045123,"message":"loading","ingestionTime":1735787049000}'
    shows: '2025-01-02 03:04:05.123> loading'

  # In JSON, the same names are a logger's.
  - name: cloudwatch-table
    from: platform
    only-in-tables: yes
    text: [message, Message]
    time: [timestamp, Timestamp]
    writer: logStreamName
    level: level
    fields: .
    example: "timestamp,message\n1735787045123,loading"
    shows: '2025-01-02 03:04:05.123> loading'

  - name: kaggle
    from: platform
    needs: stream_name
    text: data
    channel: stream_name
    own-newlines: yes
    example: '{"stream_name":"stdout","time":12.5,"data":"loading\n"}'
    shows: loading

  - name: loguru
    text: record.message
    time: record.time.repr
    level: record.level.name
    logger: record.name
    rank: record.extra.rank
    rendered: text
    fields: record.extra
    example: '{"text":"... - no luck\nValueError: x\n","record":{"message":"no luck","name":"fit","level":{"name":"ERROR"},"extra":{"step":7},"time":{"repr":"2025-01-02 03:04:05.123456+01:00"}}}'
    shows: "2025-01-02 03:04:05.123 | ERROR | fit | no luck step=7\nValueError: x"

  # structlog, python-json-logger, ecs-logging, Ray, and formatters that people write themselves.
  - name: logger
    text: [message, event, msg]
    time: [timestamp, asctime, time, '@timestamp', ts, created, datetime]
    level: [level, levelname, severity, log.level, log_level]
    logger: [logger, name, logger_name, log.logger]
    rank: [rank, global_rank]
    exception: [exception, exc_info, exc_text, traceback, stack_trace, error.stack_trace]
    example: '{"event":"step done","loss":NaN,"rank":3,"level":"info","timestamp":"2025-01-02T03:04:05.123456Z"}'
    shows: '[rank3]: 2025-01-02 03:04:05.123 | INFO | step done loss=NaN'
