title: What each form of PodDisruptionBudget expects and allows
nodes:
  - {name: node-a}
steps:
  - kubectl create deployment web --image=nginx --replicas=5
  - kubectl run bare --image=nginx --labels=app=bare; kubectl create job batch --image=busybox -- sleep 3600
  - kubectl create pdb min-count --selector=app=web --min-available=3; kubectl create pdb min-share --selector=app=web --min-available=50%
  - kubectl create pdb max-count --selector=app=web --max-unavailable=1; kubectl create pdb max-share --selector=app=web --max-unavailable=30%
  - kubectl create pdb bare-min --selector=app=bare --min-available=0; kubectl create pdb bare-max --selector=app=bare --max-unavailable=1
  - kubectl create pdb job-max --selector=job-name=batch --max-unavailable=1; kubectl create pdb nobody --selector=app=none --min-available=1
  - kubectl get pdb -o custom-columns=NAME:.metadata.name,EXPECTED:.status.expectedPods,DESIRED:.status.desiredHealthy,HEALTHY:.status.currentHealthy,ALLOWED:.status.disruptionsAllowed,REASON:.status.conditions[0].reason
  - kubectl cordon node-a; kubectl scale deployment web --replicas=6
  - kubectl get pdb -o custom-columns=NAME:.metadata.name,EXPECTED:.status.expectedPods,DESIRED:.status.desiredHealthy,HEALTHY:.status.currentHealthy,ALLOWED:.status.disruptionsAllowed,REASON:.status.conditions[0].reason
