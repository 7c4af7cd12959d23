owner: platform
kube_version: 1.34.3
