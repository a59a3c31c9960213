title: What the API server says of a CronJob's schedule and other fields
nodes:
- name: node-a
files:
  cron.yaml: |
    apiVersion: batch/v1
    kind: CronJob
    metadata: {name: report}
    spec:
      schedule: "0 0 29 2 *"
      jobTemplate:
        spec:
          template:
            spec:
              restartPolicy: Never
              containers: [{name: c, image: busybox}]
steps:
- |
  kubectl create cronjob c --image=busybox --dry-run=server --schedule='* * * *'
  kubectl create cronjob c --image=busybox --dry-run=server --schedule='* * * * * *'
  kubectl create cronjob c --image=busybox --dry-run=server --schedule='60 * * * *'
  kubectl create cronjob c --image=busybox --dry-run=server --schedule='* 24 * * *'
  kubectl create cronjob c --image=busybox --dry-run=server --schedule='* * 0 * *'
  kubectl create cronjob c --image=busybox --dry-run=server --schedule='* * * 13 *'
- |
  kubectl create cronjob c --image=busybox --dry-run=server --schedule='* * * * 7'
  kubectl create cronjob c --image=busybox --dry-run=server --schedule='* * L * *'
  kubectl create cronjob c --image=busybox --dry-run=server --schedule='* * * * 1#2'
  kubectl create cronjob c --image=busybox --dry-run=server --schedule='* * * * 5L'
  kubectl create cronjob c --image=busybox --dry-run=server --schedule='*/0 * * * *'
  kubectl create cronjob c --image=busybox --dry-run=server --schedule='5-1 * * * *'
- |
  kubectl create cronjob c --image=busybox --dry-run=server --schedule='1-2-3 * * * *'
  kubectl create cronjob c --image=busybox --dry-run=server --schedule='*/2/3 * * * *'
  kubectl create cronjob c --image=busybox --dry-run=server --schedule='-1 * * * *'
  kubectl create cronjob c --image=busybox --dry-run=server --schedule='*/-1 * * * *'
  kubectl create cronjob c --image=busybox --dry-run=server --schedule='*/x * * * *'
  kubectl create cronjob c --image=busybox --dry-run=server --schedule='* * * * monday'
- |
  kubectl create cronjob c --image=busybox --dry-run=server --schedule='@reboot'
  kubectl create cronjob c --image=busybox --dry-run=server --schedule='@DAILY'
  kubectl create cronjob c --image=busybox --dry-run=server --schedule='@every'
  kubectl create cronjob c --image=busybox --dry-run=server --schedule='@every 5'
  kubectl create cronjob c --image=busybox --dry-run=server --schedule='@every soon'
  kubectl create cronjob c --image=busybox --dry-run=server --schedule='TZ=UTC * * * * *'
- |
  kubectl create cronjob c --image=busybox --dry-run=server --schedule='CRON_TZ=Asia/Tokyo 0 3 * * *'
  kubectl create cronjob c --image=busybox --dry-run=server --schedule='TZ=Mars/Base * * * * *'
  kubectl create cronjob c --image=busybox --dry-run=server --schedule=' @daily'
  kubectl create cronjob c --image=busybox --dry-run=server --schedule='* * * * sun-sat/x'
  kubectl create cronjob c --image=busybox --dry-run=server --schedule='99999999999999999999 * * * *'
- |
  kubectl create cronjob c --image=busybox --dry-run=server --schedule='? ? ? ? ?'
  kubectl create cronjob c --image=busybox --dry-run=server --schedule='0 0 30 2 *'
  kubectl create cronjob c --image=busybox --dry-run=server --schedule='5/15 * * JAN-mar Mon,FRI'
  kubectl create cronjob c --image=busybox --dry-run=server --schedule='*/90 * * * *'
  kubectl create cronjob c --image=busybox --dry-run=server --schedule='@every 90s'
  kubectl create cronjob c --image=busybox --dry-run=server --schedule='@every -1s'
- |
  kubectl create cronjob c --image=busybox --dry-run=server --schedule='@midnight'
  kubectl create cronjob c --image=busybox --dry-run=server --schedule='1,,2 * * * *'
  kubectl create cronjob c --image=busybox --dry-run=server --schedule='*-5 * * * *'
  kubectl create cronjob c --image=busybox --dry-run=server --schedule='+5 * * * *'
  kubectl create cronjob c --image=busybox --dry-run=server --schedule=', * * * *'
- kubectl create cronjob aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa --image=busybox --schedule=@daily
- kubectl apply -f cron.yaml
- kubectl describe cronjob report
- |
  kubectl patch cronjob report -p '{"spec": {"timeZone": "Mars/Base"}}'
  kubectl patch cronjob report -p '{"spec": {"timeZone": "Local"}}'
  kubectl patch cronjob report -p '{"spec": {"timeZone": ""}}'
  kubectl patch cronjob report -p '{"spec": {"timeZone": "utc"}}'
  kubectl patch cronjob report -p '{"spec": {"timeZone": "../x"}}'
  kubectl patch cronjob report -p '{"spec": {"timeZone": "Asia/Tokyo"}}'
- |
  kubectl patch cronjob report -p '{"spec": {"concurrencyPolicy": "Never"}}'
  kubectl patch cronjob report -p '{"spec": {"startingDeadlineSeconds": -1, "successfulJobsHistoryLimit": -1, "failedJobsHistoryLimit": -2}}'
  kubectl patch cronjob report -p '{"spec": {"schedule": ""}}'
  kubectl patch cronjob report -p '{"spec": {"schedule": "TZ=UTC 0 0 29 2 *"}}'
  kubectl patch cronjob report -p '{"spec": {"jobTemplate": {"spec": {"manualSelector": true, "selector": {"matchLabels": {"a": "b"}}}}}}'
  kubectl patch cronjob report -p '{"spec": {"startingDeadlineSeconds": 30, "suspend": true, "jobTemplate": {"spec": {"parallelism": 2, "completions": 3, "activeDeadlineSeconds": 5}}}}'
- kubectl get cronjobs -o wide; kubectl describe cronjob report
