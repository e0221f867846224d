package com.example.desk.loans;

/** The library van brings books to members who live close enough. */
public record HomeDelivery(double depotNorth, double depotEast) {
    private static final double EARTH_RADIUS = 6371.0;

    public boolean reaches(double north, double east) {
        return howFar(depotNorth, depotEast, north, east) <= 12;
    }

    private static double howFar(double north, double east, double doorNorth, double doorEast) {
        double here = Math.toRadians(north);
        double there = Math.toRadians(doorNorth);
        double turn = Math.toRadians(doorEast - east);
        double cosine = Math.sin(here) * Math.sin(there) + Math.cos(here) * Math.cos(there) * Math.cos(turn);
        return EARTH_RADIUS * Math.acos(Math.min(1, cosine));
    }
}
