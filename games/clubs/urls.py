from django.urls import path

from games.clubs import joining, views

urlpatterns = [
    path("join", joining.enter_code, name="enter-code"),
    path("join/<str:code>", joining.join, name="club-join"),
    path("clubs", views.own_clubs, name="clubs"),
    path("clubs/<str:club_id>", views.club, name="club"),
    path("clubs/<str:club_id>/cards", views.cards, name="club-cards"),
    path("clubs/<str:club_id>/leave", views.leave, name="club-leave"),
    path("clubs/<str:club_id>/members/<int:member_id>", views.member, name="club-member"),
    path("clubs/<str:club_id>/projector", views.projector, name="club-projector"),
]
