//! The schema.org types below each [`Kind`].

use super::Kind::{
    self, Accommodation, LocalBusiness, Lodging, Offer, Organization, Product, Service, Store,
};

pub(super) const SUBTYPES: [(&[Kind], &str); 9] = [
    (
        &[Product],
        "Product ProductGroup ProductModel IndividualProduct SomeProducts ProductCollection DietarySupplement Drug
         Vehicle Car Motorcycle MotorizedBicycle BusOrCoach",
    ),
    (&[Offer], "Offer AggregateOffer OfferForLease OfferForPurchase"),
    (
        &[Organization],
        "Organization Organisation Airline Consortium Cooperative Corporation EducationalOrganization
         CollegeOrUniversity ElementarySchool HighSchool MiddleSchool Preschool School FundingScheme
         GovernmentOrganization LibrarySystem MedicalOrganization DiagnosticLab VeterinaryCare NGO
         NewsMediaOrganization OnlineBusiness PerformingGroup DanceGroup MusicGroup TheaterGroup PoliticalParty
         Project FundingAgency ResearchProject ResearchOrganization SearchRescueOrganization SportsOrganization
         SportsTeam WorkersUnion",
    ),
    (&[Organization, Store], "OnlineStore OnlineMarketplace"),
    (
        &[Organization, LocalBusiness],
        "LocalBusiness AnimalShelter ArchiveOrganization AutomotiveBusiness AutoBodyShop AutoDealer AutoRental
         AutoRepair AutoWash GasStation MotorcycleDealer MotorcycleRepair ChildCare Dentist DryCleaningOrLaundry
         EmergencyService FireStation Hospital PoliceStation EmploymentAgency EntertainmentBusiness
         AdultEntertainment AmusementPark ArtGallery Casino ComedyClub MovieTheater NightClub FinancialService
         AccountingService AutomatedTeller BankOrCreditUnion InsuranceAgency FoodEstablishment Bakery BarOrPub
         Brewery CafeOrCoffeeShop Distillery FastFoodRestaurant IceCreamShop Restaurant Winery GovernmentOffice
         PostOffice HealthAndBeautyBusiness BeautySalon DaySpa HairSalon HealthClub NailSalon TattooParlor
         HomeAndConstructionBusiness Electrician GeneralContractor HVACBusiness HousePainter Locksmith
         MovingCompany Plumber RoofingContractor InternetCafe LegalService Attorney Notary Library
         MedicalBusiness CommunityHealth CovidTestingFacility Dermatology DietNutrition Emergency Geriatric
         Gynecologic MedicalClinic Midwifery Nursing Obstetric Oncologic Optician Optometric Otolaryngologic
         Pediatric Pharmacy Physician IndividualPhysician PhysiciansOffice Physiotherapy PlasticSurgery Podiatric
         PrimaryCare Psychiatric PublicHealth ProfessionalService RadioStation RealEstateAgent RecyclingCenter
         SelfStorage ShoppingCenter SportsActivityLocation BowlingAlley ExerciseGym GolfCourse PublicSwimmingPool
         SportsClub StadiumOrArena TennisComplex TelevisionStation TouristInformationCenter TravelAgency",
    ),
    (
        &[Organization, LocalBusiness, Store],
        "Store AutoPartsStore BikeStore BookStore ClothingStore ComputerStore ConvenienceStore DepartmentStore
         ElectronicsStore Florist FurnitureStore GardenStore GroceryStore HardwareStore HobbyShop HomeGoodsStore
         JewelryStore LiquorStore MensClothingStore MobilePhoneStore MovieRentalStore MusicStore
         OfficeEquipmentStore OutletStore PawnShop PetStore ShoeStore SportingGoodsStore TireShop ToyStore
         WholesaleStore",
    ),
    (
        &[Organization, LocalBusiness, Lodging],
        "LodgingBusiness BedAndBreakfast Campground Hostel Hotel Motel Resort SkiResort VacationRental",
    ),
    (
        &[Accommodation],
        "Accommodation Apartment CampingPitch House SingleFamilyResidence Room HotelRoom MeetingRoom Suite",
    ),
    (
        &[Service],
        "Service BroadcastService RadioBroadcastService CableOrSatelliteService FinancialProduct BankAccount
         DepositAccount CurrencyConversionService InvestmentOrDeposit BrokerageAccount InvestmentFund LoanOrCredit
         CreditCard MortgageLoan PaymentCard PaymentService FoodService GovernmentService Taxi TaxiService WebAPI",
    ),
];
