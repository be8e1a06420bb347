package edu.example;

public class Trip implements java.io.Serializable {
    private String zone;
    private double fare;

    static Trip of(String zone, double fare) {
        Trip trip = new Trip();
        trip.zone = zone;
        trip.fare = fare;
        return trip;
    }

    public String getZone() { return zone; }
    public void setZone(String zone) { this.zone = zone; }
    public double getFare() { return fare; }
    public void setFare(double fare) { this.fare = fare; }
}
