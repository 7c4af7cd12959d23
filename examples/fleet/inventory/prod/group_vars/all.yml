owner: platform
kube_version: 1.34.3
kubernetes_audit: true
