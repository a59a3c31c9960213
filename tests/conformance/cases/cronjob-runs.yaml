title: CronJobs start Jobs under each concurrency policy, and keep their history short
nodes:
- name: node-a
files:
  cron.yaml: |
    apiVersion: batch/v1
    kind: CronJob
    metadata: {name: NAME}
    spec:
      schedule: "@every 1m"
      concurrencyPolicy: Allow
      successfulJobsHistoryLimit: 1
      jobTemplate:
        metadata:
          labels: {of: NAME}
        spec:
          suspend: true
          template:
            spec:
              restartPolicy: Never
              containers: [{name: c, image: busybox}]
  counts: |
    {range .items[*]}{.metadata.name} active={.status.active[*].kind} {.status.lastScheduleTime} {.status.lastSuccessfulTime}{"\n"}{end}
steps:
- |
  sed 's/NAME/allow/' cron.yaml | kubectl apply -f -
  sed 's/NAME/forbid/; s/Allow/Forbid/' cron.yaml | kubectl apply -f -
  sed 's/NAME/replace/; s/Allow/Replace/' cron.yaml | kubectl apply -f -
  sed 's/NAME/quick/; s/suspend: true/completions: 0/' cron.yaml | kubectl apply -f -
  sed 's/NAME/paused/; s/concurrencyPolicy: Allow/suspend: true/' cron.yaml | kubectl apply -f -
  sed 's/NAME/late/; s/Allow/Forbid/; s/successfulJobsHistoryLimit: 1/startingDeadlineSeconds: 5/' cron.yaml | kubectl apply -f -
- sleep 135; kubectl get cronjobs -o jsonpath-file=counts; kubectl get jobs -o jsonpath='{.items[*].metadata.labels.of}'
- kubectl get jobs -l of=forbid -o jsonpath='{.items[0].metadata.annotations} {.items[0].metadata.ownerReferences}'
- kubectl patch cronjob paused -p '{"spec":{"suspend":false}}'; kubectl delete jobs -l 'of in (forbid,late)' | wc -l
- kubectl get jobs -o jsonpath='{.items[*].metadata.labels.of}'
- kubectl create job manual --from=cronjob/allow
- kubectl get events --field-selector involvedObject.kind=CronJob -o jsonpath='{range .items[*]}{.involvedObject.name} {.type} {.reason} {.source.component} {.message}{"\n"}{end}' | sed 's/-[0-9][0-9]*/-N/; s/start a job.*/start a job/' | sort -u
