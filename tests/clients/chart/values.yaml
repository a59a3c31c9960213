replicas: 2
password: first-password
readyAfter: 0
