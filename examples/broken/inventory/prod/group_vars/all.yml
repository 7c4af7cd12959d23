ansible_user: deploy
kube_version: v1.33.7
chrony_tmie_pool: time.example.com
