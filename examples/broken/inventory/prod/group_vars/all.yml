ansible_user: deploy
kube_version: v1.33.7
